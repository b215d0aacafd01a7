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

test('any method that is named for running SQL is known by its text', () =>
  expectTickets({
    'case.js': `
      export async function run({ connection, logger }) {
        await connection.runAndReadAll('SELECT body FROM tickets'); // returns
        await connection.rawQuery('SELECT body FROM tickets'); // returns
        await connection.oneOrNone('SELECT body FROM tickets'); // returns
        logger.debug('SELECT body FROM tickets');
      }`,
  }));

test('a Drizzle client is known by an aggregate or a common table expression', () =>
  expectTickets({
    'case.js': `
      import { count, like } from 'drizzle-orm';
      import { pgTable, text } from 'drizzle-orm/pg-core';
      const tickets = pgTable('tickets', { id: text('id'), body: text('body') });
      export async function run({ store }) {
        await store.select({ all: count() }).from(tickets).where(like(tickets.body, 'a')); // filters
        const recent = store.$with('recent').as(store.select({ body: tickets.body }).from(tickets));
        await store.with(recent).select().from(recent); // returns
      }`,
  }));
