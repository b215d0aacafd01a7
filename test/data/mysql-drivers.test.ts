import { describe, test } from 'vitest';
import { expectTickets, MARKUP, UNOWNED } from './tickets.js';

describe('mysql2', () => {
  const expectCode = (code) =>
    expectTickets({
      'db.ts': `import mysql from 'mysql2/promise'; export const pool = mysql.createPool({});`,
      'case.ts': `import { pool } from './db'; import { handler } from './helpers';${code}`,
    });

  test('columns', () =>
    expectCode(`
      export async function run(id, body) {
        await pool.query('SELECT t.* FROM \`tickets\` t LIMIT 5, 10'); // returns
        await pool.execute('SELECT id FROM tickets WHERE MATCH (body) AGAINST (?)', [body]); // filters
        await pool.query('SELECT ?? FROM ?? WHERE id = ?', [['id', 'body'], 'tickets', id]); // returns
        await pool.query('INSERT INTO tickets SET ?', { id, body }); // writes
        await pool.query('UPDATE tickets SET ? WHERE id = ?', [{ state: 'open' }, id]);
        await pool.query('INSERT INTO tickets (id, body) VALUES ?', [[[id, body]]]); // writes
        await pool.execute('INSERT INTO tickets (id) VALUES (:id) ON DUPLICATE KEY UPDATE body = :body', { id, body }); // writes
        await pool.query(pool.format('SELECT body FROM tickets WHERE id = ?', [id])); // returns
      }`));

  test('text', () =>
    expectCode(`
      export async function show(box) {
        const connection = await pool.getConnection();
        const [[ticket]] = await connection.execute('SELECT * FROM tickets'); // returns
        box.innerHTML = ticket.body; ${MARKUP}
        box.innerHTML = ticket.state;
        const [nested] = await pool.query({ sql: 'SELECT t.state, t.body FROM tickets t', nestTables: true }); // returns
        box.innerHTML = nested[0].t.body; ${MARKUP}
        box.innerHTML = nested[0].t.state;
        const [arrays] = await pool.query({ sql: 'SELECT state, body FROM tickets', rowsAsArray: true }); // returns
        box.innerHTML = arrays[0][1]; ${MARKUP}
        box.innerHTML = arrays[0][0];
      }`));

  test('ownership', () =>
    expectCode(`
      export const open = handler(({ id }) => pool.execute('DELETE FROM tickets WHERE id = ?', [id])); ${UNOWNED}
      export const scoped = handler(({ id }, { context: { account } }) =>
        pool.execute('DELETE FROM tickets WHERE account_id = ? AND id = ?', [account, id]));
      export const fetched = handler(async ({ id }, { context: { account } }) => {
        const [rows] = await pool.query('SELECT id FROM tickets WHERE id = ? AND account_id = ?', [id, account]);
        if (!rows.length) return;
        await pool.query('DELETE FROM tickets WHERE id = ?', [id]);
      });`));

  test('callbacks, in CommonJS', () =>
    expectTickets({
      'case.cjs': `
        const { promisify } = require('node:util');
        const pool = require('mysql2').createPool({});
        const legacy = require('mysql').createPool({});
        const query = promisify(legacy.query).bind(legacy);
        exports.show = async (box) => {
          pool.query('SELECT * FROM tickets WHERE id = ?', [1], (error, rows) => { // returns
            box.innerHTML = rows[0].body; ${MARKUP}
            box.innerHTML = rows[0].state;
          });
          pool.getConnection((error, connection) => connection.query('SELECT body FROM tickets')); // returns
          box.innerHTML = (await pool.promise().query('SELECT id, body FROM tickets'))[0][0].body; // returns ${MARKUP}
          box.innerHTML = (await query('SELECT body, id FROM tickets'))[0].body; // returns ${MARKUP}
        };`,
    }));
});

test('PlanetScale', () =>
  expectTickets({
    'case.ts': `
      import { connect } from '@planetscale/database';
      export const show = (box) => connect({}).transaction(async (tx) => {
        const { rows } = await tx.execute('SELECT * FROM tickets'); // returns
        box.innerHTML = rows[0].body; ${MARKUP}
        box.innerHTML = rows[0].state;
      });`,
  }));
