import { test } from 'vitest';
import { expectTickets, MARKUP } from './tickets.js';

test('a client from out of sight is known by the SQL or the table that it is given', () =>
  expectTickets({
    'case.js': `
      export async function show({ db, knex, supabase, sql }, box) {
        const { rows } = await db.query('SELECT * FROM tickets'); // returns
        box.innerHTML = rows[0].body; ${MARKUP}
        box.innerHTML = rows[0].state;
        await sql\`SELECT body FROM tickets\`; // returns
        await knex('tickets').first(); // returns
        await db.selectFrom('tickets').selectAll().execute(); // returns
        await supabase.from('tickets').select(); // returns
      }`,
  }));

test('a method that only shares a name with a query is not one', () =>
  expectTickets({
    'case.js': `
      export async function run({ cache, search, storage, t, tickets }) {
        await cache.get('tickets');
        await search.query('select the tickets that are late');
        await storage.from('tickets').select();
        await tickets.findMany({ where: {} });
        return t('tickets');
      }`,
  }));
