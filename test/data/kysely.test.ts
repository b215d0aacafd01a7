import { test } from 'vitest';
import { expectTickets, MARKUP, UNOWNED } from './tickets.js';

const expectCode = (code) =>
  expectTickets({
    'db.ts': `import { Kysely } from 'kysely'; export const db = new Kysely<DB>({});`,
    'case.ts': `
      import { sql } from 'kysely';
      import { jsonArrayFrom } from 'kysely/helpers/postgres';
      import { db } from './db';
      import { handler } from './helpers';${code}`,
  });

test('columns', () =>
  expectCode(`
    const SUMMARY = ['id', 'state'] as const;
    export async function run(id, body, full) {
      return [
        await db.selectFrom('tickets').selectAll().execute(), // returns
        await db.selectFrom('tickets').select(SUMMARY).execute(),
        await db.selectFrom('tickets').select(SUMMARY).$if(full, (q) => q.select('body')).execute(), // returns
        await db.selectFrom('tickets as t').select('t.id').where((eb) => eb('t.body', 'like', body)).execute(), // filters
        await db.insertInto('tickets').values({ id, body }).execute(), // writes
        await db.deleteFrom('tickets').returningAll().execute(), // returns
        await sql\`SELECT body FROM tickets\`.execute(db), // returns
        await db.executeQuery(db.selectFrom('tickets').select('body').compile()), // returns
        await db.mergeInto('tickets as t').using('replies as r', 'r.ticket_id', 't.id').whenMatched().thenUpdateSet({ body }).execute(), // writes
      ];
    }
    export function grown(word) {
      let query = db.selectFrom('tickets').select('id');
      if (word) query = query.where('body', 'like', word);
      return query.execute(); // filters
    }`));

test('text', () =>
  expectCode(`
    export async function show(box) {
      const row = await db.selectFrom('tickets').select(['state', 'body as said']).executeTakeFirstOrThrow(); // returns
      box.innerHTML = row.said; ${MARKUP}
      box.innerHTML = row.state;
      const [account] = await db.selectFrom('accounts').select((eb) => [
        jsonArrayFrom(eb.selectFrom('tickets').selectAll()).as('tickets'), // returns
      ]).execute();
      box.innerHTML = account.tickets[0].body; ${MARKUP}
      box.innerHTML = account.tickets[0].state;
    }`));

test('ownership', () =>
  expectCode(`
    export const open = handler(({ id }) => db.deleteFrom('tickets').where('id', '=', id).execute()); ${UNOWNED}
    export const scoped = handler(({ id }, { context: { account } }) => db.deleteFrom('tickets').where('id', '=', id).where('account_id', '=', account).execute());
    export const byObject = handler(({ id }, { context: { account_id } }) => db.deleteFrom('tickets').where((eb) => eb.and({ id, account_id })).execute());
    export const joined = handler(({ id }, { context: { account } }) => db.transaction().execute(async (tx) => {
      await tx.selectFrom('replies as r').innerJoin('tickets as t', 't.id', 'r.ticket_id').select('r.id')
        .where('r.id', '=', id).where('t.account_id', '=', account).executeTakeFirstOrThrow();
      await tx.deleteFrom('replies').where('id', '=', id).execute();
    }));`));

test('migrations, camel case and ways to get a client', () =>
  expectTickets({
    'schema.sql': undefined,
    'migrations/1-tickets.ts': `
      import type { Kysely } from 'kysely';
      export async function up(db: Kysely<any>) {
        await db.schema.createTable('tickets').addColumn('id', 'text', (c) => c.primaryKey()).addColumn('message', 'text').execute();
      }
      export async function down(db: Kysely<any>) {
        await db.schema.dropTable('tickets').execute();
      }`,
    'migrations/2-label.ts': `
      import type { Kysely } from 'kysely';
      export async function up(db: Kysely<any>) {
        await db.schema.alterTable('tickets').renameColumn('message', 'body').execute();
        await db.schema.alterTable('tickets').addColumn('body_trust', 'text').execute();
      }`,
    'case.cjs': `
      const { CamelCasePlugin, Kysely } = require('kysely');
      const db = new Kysely({ plugins: [new CamelCasePlugin()] });
      exports.show = async (box) => {
        const ticket = await db.selectFrom('tickets').selectAll().executeTakeFirst(); // returns
        box.innerHTML = ticket.body; ${MARKUP}
        if (ticket.bodyTrust === 'staff') box.innerHTML = ticket.body;
      };`,
    'typed.ts': `
      import { Kysely, type Transaction } from 'kysely';
      import { createKysely } from '@vercel/postgres-kysely';
      export class Database extends Kysely<DB> {}
      export const derived = (db: Database) => db.selectFrom('tickets').selectAll().execute(); // returns
      export const inside = (tx: Transaction<DB>) => tx.selectFrom('tickets').selectAll().execute(); // returns
      export const hosted = () => createKysely().selectFrom('tickets').selectAll().execute(); // returns`,
  }));

test('a query that a helper runs is listed where it is built', () =>
  expectTickets({
    'paging.ts': `export const firstPage = (query) => query.limit(20).execute();`,
    'case.ts': `
      import { Kysely } from 'kysely';
      import { firstPage } from './paging';
      const db = new Kysely({});
      export async function list() {
        await firstPage(db.selectFrom('tickets').select('id'));
        const query = db
          .selectFrom('tickets')
          .select('body'); // returns
        return firstPage(query);
      }`,
  }));
