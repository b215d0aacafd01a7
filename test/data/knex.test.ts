import { test } from 'vitest';
import { expectTickets, MARKUP, UNOWNED } from './tickets.js';

const expectCode = (code) =>
  expectTickets({
    'db.ts': `import knex from 'knex'; export const db = knex({ client: 'pg' });`,
    'case.ts': `import { db } from './db'; import { handler } from './helpers';${code}`,
  });

test('columns', () =>
  expectCode(`
    const Tickets = () => db('tickets');
    export async function run(id, body) {
      return [
        await db('tickets'), // returns
        await db.select('id', 'state').from('tickets'),
        await Tickets().where({ id }).first(), // returns
        await db('tickets').whereILike('body', body).count(), // filters
        await db('replies as r').join('tickets as t', 't.id', 'r.ticket_id').select('r.*'),
        await db('tickets').insert({ id, body }), // writes
        await db('tickets').update({ state: 'shut' }, '*'), // returns
        await db.raw('SELECT ?? FROM tickets', ['body']), // returns
      ];
    }
    export async function changedInPlace(word) {
      const query = db('tickets').select('id');
      if (word) query.where('body', 'like', word); // filters
      return await query;
    }
    export const lazy = () => db('tickets').pluck('body'); // returns`));

test('text', () =>
  expectCode(`
    export async function show(box) {
      const ticket = await db('tickets').first({ said: 'body' }, 'state'); // returns
      box.innerHTML = ticket.said; ${MARKUP}
      box.innerHTML = ticket.state;
      box.innerHTML = (await db('tickets').pluck('body')).join(); // returns ${MARKUP}
      const { rows } = await db.raw('SELECT body FROM tickets'); // returns
      box.innerHTML = rows[0].body; ${MARKUP}
      const [inMysql] = await require('knex')({ client: 'mysql2' }).raw('SELECT id, body FROM tickets'); // returns
      box.innerHTML = inMysql[0].body; ${MARKUP}
      db('tickets').then((all) => { // returns
        box.innerHTML = all[0].body; ${MARKUP}
      });
    }`));

test('ownership', () =>
  expectCode(`
    export const open = handler(({ id }) => db('tickets').where({ id }).del()); ${UNOWNED}
    export const scoped = handler(({ id }, { context: { account } }) => db('tickets').where({ id, account_id: account }).del());
    export const either = handler(({ id }, { context: { account } }) => db('tickets').where({ id }).orWhere('account_id', account).del()); ${UNOWNED}
    export const modified = handler(({ id }, { context: { account } }) => db('tickets').where({ id }).modify((q) => q.where('account_id', account)).del());
    export const fetched = handler(({ id }, { context: { account } }) => db.transaction(async (trx) => {
      const ticket = await trx('tickets').where({ id }).forUpdate().first('account_id');
      if (ticket?.account_id !== account) throw new Error('Not yours');
      await trx('tickets').where({ id }).del();
    }));`));

test('migrations and ways to get a client', () =>
  expectTickets({
    'schema.sql': undefined,
    'migrations/1_tickets.js': `
      exports.up = (knex) => knex.schema.createTable('tickets', (table) => {
        table.increments();
        table.text('body_trust');
        table.text('message');
      });
      exports.down = (knex) => knex.schema.dropTable('tickets');`,
    'migrations/2_label.ts': `
      import type { Knex } from 'knex';
      export async function up(knex: Knex) {
        await knex.schema.alterTable('tickets', (table) => table.renameColumn('message', 'body'));
        await knex.raw('ALTER TABLE tickets ADD COLUMN state text');
      }`,
    'db.cjs': `module.exports = require('knex')(require('./knexfile'));`,
    'case.cjs': `
      const knex = require('./db.cjs');
      async function all() {
        return knex('tickets'); // returns
      }
      module.exports = { all, first: () => knex.first().from('tickets') }; // returns`,
    'typed.ts': `
      import type { Knex } from 'knex';
      export class Tickets {
        constructor(private readonly knex: Knex) {}
        all() {
          return this.knex('tickets').select(); // returns
        }
        async inside(trx?: Knex.Transaction) {
          return (trx ?? this.knex)('tickets').select('body'); // returns
        }
      }`,
  }));
