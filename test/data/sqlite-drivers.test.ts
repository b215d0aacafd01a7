import { describe, test } from 'vitest';
import { expectTickets, MARKUP, UNOWNED } from './tickets.js';

const HANDLER = `import { handler } from './helpers';`;

describe('better-sqlite3', () => {
  const expectCode = (code) =>
    expectTickets({
      'db.ts': `import Database from 'better-sqlite3'; export const db = new Database('app.db');`,
      'case.ts': `import { db } from './db'; ${HANDLER}${code}`,
    });

  test('columns', () =>
    expectCode(`
      const statements = {
        all: db.prepare('SELECT * FROM tickets'), // returns
        ids: db.prepare('SELECT id FROM tickets'),
        add: db.prepare('INSERT OR REPLACE INTO tickets (id, body) VALUES (@id, @body)'), // writes
      };
      const addAll = db.transaction((tickets) => tickets.forEach((each) => statements.add.run(each)));
      export function run(tickets, word) {
        addAll.immediate(tickets);
        db.prepare('SELECT count(*) FROM tickets WHERE body GLOB ?').get(word); // filters
        return [statements.all.all(), statements.ids.all()];
      }`));

  test('text', () =>
    expectCode(`
      export function show(box) {
        for (const row of db.prepare('SELECT * FROM tickets').iterate()) { // returns
          box.innerHTML = row.body; ${MARKUP}
          box.innerHTML = row.state;
        }
        box.innerHTML = db.prepare('SELECT body, id FROM tickets').pluck().get(); // returns ${MARKUP}
        const [state, body] = db.prepare('SELECT state, body FROM tickets').raw().get(); // returns
        box.innerHTML = body; ${MARKUP}
        box.innerHTML = state;
        const { tickets } = db.prepare('SELECT body, state FROM tickets').expand().get(); // returns
        box.innerHTML = tickets.body; ${MARKUP}
        box.innerHTML = tickets.state;
      }`));

  test('ownership', () =>
    expectCode(`
      export const open = handler(({ id }) => db.prepare('DELETE FROM tickets WHERE id = ?').run(id)); ${UNOWNED}
      export const scoped = handler(({ id }, { context: { account } }) =>
        db.prepare('DELETE FROM tickets WHERE id = :id AND account_id = :account').run({ id, account }));
      export const checked = handler(db.transaction(({ id }, { context: { account } }) => {
        const ticket = db.prepare('SELECT account_id FROM tickets WHERE id = ?').get(id);
        if (!ticket || ticket.account_id !== account) return;
        db.prepare('DELETE FROM tickets WHERE id = ?1').run(id);
      }));`));
});

test('other handles with prepared statements', () =>
  expectTickets({
    'node.ts': `
      import { DatabaseSync } from 'node:sqlite';
      export const all = () => new DatabaseSync('app.db').prepare('SELECT * FROM tickets').all(); // returns`,
    'bun.ts': `
      import { Database } from 'bun:sqlite';
      export const all = () => new Database('app.db').query('SELECT body FROM tickets').all(); // returns`,
    'typed.ts': `
      import type Database from 'better-sqlite3';
      export const all = (db: Database.Database) => db.prepare('SELECT id, body FROM tickets').all(); // returns`,
    'promises.ts': `
      import { open } from 'sqlite';
      export async function show(box) {
        const db = await open({});
        box.innerHTML = (await db.get('SELECT body, id FROM tickets')).body; // returns ${MARKUP}
      }`,
    'callbacks.cjs': `
      const sqlite3 = require('sqlite3').verbose();
      const db = new sqlite3.Database('app.db');
      exports.show = (box) => {
        db.all('SELECT body, 1 FROM tickets', [], (error, rows) => { // returns
          box.innerHTML = rows[0].body; ${MARKUP}
        });
        db.each('SELECT body, state FROM tickets', (error, row) => { // returns
          box.innerHTML = row.body; ${MARKUP}
          box.innerHTML = row.state;
        });
      };`,
  }));

test('D1', () =>
  expectTickets({
    'case.ts': `${HANDLER}
      interface Env { DB: D1Database }
      export async function show({ DB }: Env, box, word) {
        const { results } = await DB.prepare('SELECT * FROM tickets').all(); // returns
        box.innerHTML = results[0].body; ${MARKUP}
        box.innerHTML = results[0].state;
        box.innerHTML = await DB.prepare('SELECT state, body FROM tickets').first('body'); // returns ${MARKUP}
        box.innerHTML = await DB.prepare('SELECT body, state FROM tickets').first('state'); // returns
        box.innerHTML = (await DB.prepare('SELECT id, body FROM tickets').raw())[0][1]; // returns ${MARKUP}
        await DB.prepare('SELECT id FROM tickets WHERE body LIKE ?').bind(word).first(); // filters
        await DB.batch([DB.prepare('UPDATE tickets SET body = ?').bind(word)]); // writes
      }
      export const tools = (env: Env) => ({
        open: handler(({ id }) => env.DB.prepare('DELETE FROM tickets WHERE id = ?').bind(id).run()), ${UNOWNED}
        scoped: handler(({ id }, { context: { account } }) =>
          env.DB.prepare('DELETE FROM tickets WHERE id = ?1 AND account_id = ?2').bind(id, account).run()),
      });`,
    'hono.ts': `
      import { Hono } from 'hono';
      const app = new Hono<{ Bindings: { DB: D1Database } }>();
      app.get('/', async (c) => {
        const ticket = await c.env.DB.prepare('SELECT body FROM tickets').first(); // returns
        return c.html(ticket.body); ${MARKUP}
      });`,
    'untyped.js': `
      export default {
        async fetch(request, env) {
          const ticket = await env.DB.prepare('SELECT body, 1 FROM tickets WHERE id = ?').bind(1).first(); // returns
          return new Response(ticket.body, { headers: { 'content-type': 'text/html' } }); ${MARKUP}
        },
      };`,
  }));

test('Durable Objects', () =>
  expectTickets({
    'case.ts': `
      import { DurableObject } from 'cloudflare:workers';
      import { Agent } from 'agents';
      export class Desk extends DurableObject {
        show(box, word) {
          const [ticket] = this.ctx.storage.sql.exec('SELECT * FROM tickets').toArray(); // returns
          box.innerHTML = ticket.body; ${MARKUP}
          box.innerHTML = ticket.state;
          this.ctx.storage.sql.exec('SELECT id FROM tickets WHERE body = ?', word).one(); // filters
          this.ctx.storage.sql.exec('UPDATE tickets SET body = ?', word); // writes
        }
      }
      export class Store {
        constructor(state: DurableObjectState) {
          this.sql = state.storage.sql;
        }
        show(box) {
          for (const row of this.sql.exec('SELECT body FROM tickets')) box.innerHTML = row.body; // returns ${MARKUP}
        }
      }
      export class Helper extends Agent {
        show(box) {
          box.innerHTML = this.sql\`SELECT id, body FROM tickets\`[0].body; // returns ${MARKUP}
        }
      }`,
  }));

test("a Durable Object's storage, or a database for one account, scopes what it holds", () =>
  expectTickets({
    'case.ts': `${HANDLER}
      import Database from 'better-sqlite3';
      import { DurableObject } from 'cloudflare:workers';
      const REMOVE = 'DELETE FROM tickets WHERE id = ?';
      export class Desk extends DurableObject {
        remove = handler(({ id }) => this.ctx.storage.sql.exec(REMOVE, id));
      }
      export const own = handler(({ id }, { context }) => new Database(context.tenantId + '.db').prepare(REMOVE).run(id));
      export const configured = (settings) => handler(({ id }) => new Database(settings.file).prepare(REMOVE).run(id)); ${UNOWNED}
      export const named = (file) => handler(({ id }) => new Database(file).prepare(REMOVE).run(id)); ${UNOWNED}
      export const shared = handler(({ id }) => new Database('all.db').prepare(REMOVE).run(id)); ${UNOWNED}`,
  }));

test('libSQL', () =>
  expectTickets({
    'case.ts': `${HANDLER}
      import { createClient } from '@libsql/client/web';
      const client = createClient({});
      export async function show(box, word) {
        const { rows } = await client.execute('SELECT state, body FROM tickets'); // returns
        box.innerHTML = rows[0].body; ${MARKUP}
        box.innerHTML = rows[0].state;
        await client.execute({ sql: 'SELECT id FROM tickets WHERE body = ?', args: [word] }); // filters
        await client.batch([{ sql: 'UPDATE tickets SET body = :word', args: { word } }], 'write'); // writes
      }
      export const open = handler(({ id }) => client.execute({ sql: 'DELETE FROM tickets WHERE id = ?', args: [id] })); ${UNOWNED}
      export const scoped = handler(async ({ id }, { context: { account } }) => {
        const tx = await client.transaction('write');
        await tx.execute({ sql: 'DELETE FROM tickets WHERE id = :id AND account_id = :account', args: { id, account } });
      });`,
  }));

test('sql.js', () =>
  expectTickets({
    'case.ts': `${HANDLER}
      import initSqlJs from 'sql.js';
      const SQL = await initSqlJs();
      const db = new SQL.Database();
      export function show(box, word) {
        const statement = db.prepare('SELECT * FROM tickets WHERE id = ?'); // returns
        statement.bind([word]);
        while (statement.step()) {
          const row = statement.getAsObject();
          box.innerHTML = row.body; ${MARKUP}
          box.innerHTML = row.state;
        }
        const [{ values }] = db.exec('SELECT state, body FROM tickets'); // returns
        box.innerHTML = values[0][1]; ${MARKUP}
        box.innerHTML = values[0][0];
        db.exec('SELECT id FROM tickets WHERE body = $word', { $word: word }); // filters
        db.run('UPDATE tickets SET body = ?', [word]); // writes
      }
      export const open = handler(({ id }) => db.run('DELETE FROM tickets WHERE id = ?', [id])); ${UNOWNED}
      export const scoped = handler(({ id }, { context: { account } }) => db.run('DELETE FROM tickets WHERE id = ? AND account_id = ?', [id, account]));`,
  }));
