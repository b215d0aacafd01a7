import { describe, test } from 'vitest';
import { expectTickets, MARKUP, UNOWNED } from './tickets.js';

describe('node-postgres', () => {
  const DB = `import pg from 'pg'; export const pool = new pg.Pool();`;
  const expectCode = (code) =>
    expectTickets({
      'db.ts': DB,
      'case.ts': `import { pool } from './db'; import { handler } from './helpers';${code}`,
    });

  test('columns', () =>
    expectCode(`
      const FIELDS = ['id', 'body'].join(', ');
      const TABLE = 'tickets';
      export async function run(id, text, order) {
        await pool.query('SELECT * FROM tickets'); // returns
        await pool.query('SELECT id, state FROM tickets');
        await pool.query({ text: 'SELECT id FROM tickets WHERE body ILIKE $1', values: [text] }); // filters
        await pool.query(\`SELECT \${FIELDS} FROM \${TABLE}\`); // returns
        await pool.query('SELECT to_jsonb(t) AS whole ' + 'FROM tickets t'); // returns
        await pool.query(['SELECT body', 'FROM tickets'].join('\\n')); // returns
        await pool.query('UPDATE tickets SET body = $2 WHERE id = $1', [id, text]); // writes
        await pool.query(\`SELECT \${order} FROM tickets\`); // possible
        return pool.query('DELETE FROM tickets WHERE id = $1 RETURNING *', [id]); // returns
      }`));

  test('text', () =>
    expectCode(`
      export async function show(box) {
        const { rows: [first] } = await pool.query('SELECT state, body AS said FROM tickets'); // returns
        box.innerHTML = first.said; ${MARKUP}
        box.innerHTML = first.state;
        const { rows } = await pool.query({ text: 'SELECT state, body FROM tickets', rowMode: 'array' }); // returns
        box.innerHTML = rows[0][1]; ${MARKUP}
        box.innerHTML = rows[0][0];
      }
      export function later(box) {
        pool.query('SELECT state, body FROM tickets', [], (error, result) => { // returns
          box.innerHTML = result.rows[0].body; ${MARKUP}
          box.innerHTML = result.rows[0].state;
        });
      }
      export function connected(box) {
        pool.connect(async (error, client, release) => {
          box.innerHTML = (await client.query('SELECT body FROM tickets')).rows[0].body; // returns ${MARKUP}
        });
      }`));

  test('ownership', () =>
    expectCode(`
      export const open = handler(({ id }) => pool.query('DELETE FROM tickets WHERE id = $1', [id])); ${UNOWNED}
      export const scoped = handler(({ id }, { context: { account } }) =>
        pool.query('DELETE FROM tickets WHERE id = $1 AND account_id = $2', [id, account]));
      export const either = handler(({ id }, { context: { account } }) =>
        pool.query('DELETE FROM tickets WHERE id = $1 OR account_id = $2', [id, account])); ${UNOWNED}
      export const throughParent = handler(({ id }, { context: { account } }) =>
        pool.query('DELETE FROM replies r USING tickets t WHERE r.id = $1 AND t.id = r.ticket_id AND t.account_id = $2', [id, account]));
      export const counted = handler(async ({ id }, { context: { account } }) => {
        const client = await pool.connect();
        const { rowCount } = await client.query('SELECT 1 FROM tickets WHERE id = $1 AND account_id = $2', [id, account]);
        if (rowCount === 0) return 'No such ticket';
        await client.query('DELETE FROM tickets WHERE id = $1', [id]);
      });`));

  test('ways to get a client', () =>
    expectTickets({
      'pool.cjs': `
        const { Pool } = require('pg');
        const pool = new Pool();
        module.exports = { query: (text, values) => pool.query(text, values), bound: pool.query.bind(pool) };`,
      'case.cjs': `
        const db = require('./pool.cjs');
        exports.show = async (box) => {
          box.innerHTML = (await db.query('SELECT body FROM tickets')).rows[0].body; // returns ${MARKUP}
          box.innerHTML = (await db.bound('SELECT id, body FROM tickets')).rows[0].body; // returns ${MARKUP}
        };`,
      'typed.ts': `
        import type { Pool, PoolClient } from 'pg';
        import Cursor from 'pg-cursor';
        import QueryStream from 'pg-query-stream';
        import SQL from 'sql-template-strings';
        import { sql } from '@vercel/postgres';
        export class Tickets {
          constructor(private readonly db: Pool | PoolClient) {}
          all() {
            return this.db.query('SELECT * FROM tickets'); // returns
          }
        }
        export const picked = (db: Pick<Pool, 'query'>) => db.query('SELECT body, 1 FROM tickets'); // returns
        export const tagged = (id) => sql\`SELECT body FROM tickets WHERE id = \${id}\`; // returns
        export const built = (db: Pool, id) => db.query(SQL\`SELECT body, 2 FROM tickets WHERE id = \${id}\`); // returns
        export async function stream(client: PoolClient, box) {
          for await (const row of client.query(new QueryStream('SELECT body, 3 FROM tickets'))) { // returns
            box.innerHTML = row.body; ${MARKUP}
          }
          const cursor = client.query(new Cursor('SELECT body, 4 FROM tickets')); // returns
          box.innerHTML = (await cursor.read(10))[0].body; ${MARKUP}
        }`,
    }));
});

describe('Postgres.js', () => {
  const expectCode = (code) =>
    expectTickets({
      'db.ts': `import postgres from 'postgres'; export default postgres(process.env.URL);`,
      'case.ts': `import sql from './db'; import { handler } from './helpers';${code}`,
    });

  test('columns', () =>
    expectCode(`
      const columns = ['id', 'body'];
      const mentions = (word) => sql\`AND body ILIKE \${word}\`;
      export async function run(id, body, word) {
        await sql\`SELECT * FROM tickets\`; // returns
        await sql\`SELECT id FROM tickets\`;
        await sql\`SELECT \${sql(columns)} FROM \${sql('tickets')}\`; // returns
        await sql\`SELECT id FROM tickets WHERE TRUE \${word ? mentions(word) : sql\`\`}\`; // filters
        await sql\`INSERT INTO tickets \${sql({ id, body })}\`; // writes
        await sql\`UPDATE tickets SET \${sql({ id, body }, 'id')}\`;
        await sql\`UPDATE tickets SET \${sql({ id, body }, ['body'])}\`; // writes
        await sql.unsafe('SELECT body FROM tickets WHERE id = $1', [id]); // returns
        await sql.begin((tx) => [tx\`UPDATE tickets SET body = \${body}\`]); // writes
      }`));

  test('text', () =>
    expectCode(`
      export async function show(box) {
        const [ticket] = await sql\`SELECT * FROM tickets\`; // returns
        box.innerHTML = ticket.body; ${MARKUP}
        box.innerHTML = ticket.state;
        const [[state, body]] = await sql\`SELECT state, body FROM tickets\`.values(); // returns
        box.innerHTML = body; ${MARKUP}
        box.innerHTML = state;
        for await (const [row] of sql\`SELECT body FROM tickets\`.cursor()) { // returns
          box.innerHTML = row.body; ${MARKUP}
        }
        await sql\`SELECT id, body FROM tickets\`.forEach((row) => { // returns
          box.innerHTML = row.body; ${MARKUP}
        });
        await sql\`SELECT body, id FROM tickets\`.cursor(10, (rows) => { // returns
          box.innerHTML = rows[0].body; ${MARKUP}
        });
        sql\`SELECT body, 1 FROM tickets\`.then(([row]) => { // returns
          box.innerHTML = row.body; ${MARKUP}
        });
      }`));

  test('ownership', () =>
    expectCode(`
      export const open = handler(({ id }) => sql\`DELETE FROM tickets WHERE id = \${id}\`); ${UNOWNED}
      export const scoped = handler(({ id }, { context: { account } }) => sql\`DELETE FROM tickets WHERE id = \${id} AND account_id = \${account}\`);
      export const checked = handler(({ id }, { context: { account } }) => sql.begin(async (tx) => {
        const [ticket] = await tx\`SELECT account_id FROM tickets WHERE id = \${id} FOR UPDATE\`;
        if (ticket?.account_id !== account) throw new Error('Not yours');
        await tx\`DELETE FROM tickets WHERE id = \${id}\`;
      }));`));

  test('ways to get a client', () =>
    expectTickets({
      'case.cjs': `
        const sql = require('postgres')({ transform: require('postgres').camel });
        exports.show = async (box) => {
          box.innerHTML = (await sql\`SELECT body AS long_text FROM tickets\`)[0].longText; // returns ${MARKUP}
        };`,
      'typed.ts': `
        import type postgres from 'postgres';
        import { neon } from '@neondatabase/serverless';
        import { sql as bun } from 'bun';
        export const typed = async (sql: postgres.Sql) => await sql\`SELECT body FROM tickets\`; // returns
        export const overHttp = async () => await neon('url')\`SELECT id, body FROM tickets\`; // returns
        export const called = async () => await neon('url')('SELECT body, 1 FROM tickets'); // returns
        export const both = async () => {
          const sql = neon('url');
          const [rows] = await sql.transaction([sql\`SELECT body, 2 FROM tickets\`]); // returns
          document.body.innerHTML = rows[0].body; ${MARKUP}
        };
        export const inBun = async () => await bun\`SELECT body, id FROM tickets\`; // returns`,
    }));
});

test('pg-promise', () =>
  expectTickets({
    'case.js': `
      import promise from 'pg-promise';
      import { handler } from './helpers';
      const db = promise()('url');
      export async function show(box, id) {
        box.innerHTML = (await db.one('SELECT * FROM tickets WHERE id = $1', id)).body; // returns ${MARKUP}
        await db.tx((t) => t.none('UPDATE tickets SET body = $(text) WHERE id = $(id)', { id, text: '' })); // writes
        await db.any('SELECT id FROM tickets WHERE body = \${text}', { text: id }); // filters
      }
      export const open = handler(({ id }) => db.none('DELETE FROM tickets WHERE id = $/id/', { id })); ${UNOWNED}
      export const scoped = handler(({ id }, { context: { account } }) =>
        db.none('DELETE FROM tickets WHERE id = $<id> AND account_id = \${account}', { id, account }));`,
  }));
