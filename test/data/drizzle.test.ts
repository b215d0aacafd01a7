import { expect, test } from 'vitest';
import { expectTickets, MARKUP, UNOWNED } from './tickets.js';

const TABLES = `
  import { relations } from 'drizzle-orm';
  import { pgTable, text } from 'drizzle-orm/pg-core';
  export const accounts = pgTable('accounts', { id: text().primaryKey(), name: text() });
  export const tickets = pgTable('tickets', {
    id: text().primaryKey(),
    accountId: text('account_id').references(() => accounts.id),
    state: text(),
    message: text('body'),
    messageTrust: text('body_trust').default('untrusted'),
  });
  export const replies = pgTable('replies', {
    id: text().primaryKey(),
    ticketId: text('ticket_id').references(() => tickets.id),
  });
  export const accountRelations = relations(accounts, ({ many }) => ({ cases: many(tickets) }));
  export const replyRelations = relations(replies, ({ one }) => ({
    ticket: one(tickets, { fields: [replies.ticketId], references: [tickets.id] }),
  }));`;

const expectProject = (files) =>
  expectTickets({ 'schema.sql': undefined, 'tables.ts': TABLES, ...files });

const expectCode = (code) =>
  expectProject({
    'db.ts': `
      import { drizzle } from 'drizzle-orm/node-postgres';
      import * as schema from './tables';
      export const db = drizzle('url', { schema });`,
    'case.ts': `
      import { and, eq, getTableColumns, ilike, inArray, or, sql } from 'drizzle-orm';
      import { db } from './db';
      import { handler } from './helpers';
      import { accounts, replies, tickets } from './tables';${code}`,
  });

test('columns', () =>
  expectCode(`
    const { message, ...safe } = getTableColumns(tickets);
    export async function run(id, word) {
      const filters = [eq(tickets.state, 'open')];
      if (word) filters.push(ilike(tickets.message, word));
      return [
        await db.select().from(replies).innerJoin(tickets, eq(tickets.id, replies.ticketId)), // returns
        await db.select(safe).from(tickets),
        await db.select({ ...safe, message }).from(tickets), // returns
        await db.select({ id: tickets.id }).from(tickets).where(and(...filters)), // filters
        await db.select({ start: sql\`left(\${tickets.message}, 9)\` }).from(tickets), // returns
        await db.query.tickets.findMany({ columns: { message: false } }),
        await db.query.accounts.findFirst({ with: { cases: true } }), // returns
        await db.query.tickets.findMany({ columns: { id: true }, where: (t, { like }) => like(t.message, word) }), // filters
        await db.insert(tickets).values({ id, message: word }), // writes
        await db.update(tickets).set({ state: 'shut' }).returning(), // returns
        await db.execute(sql\`SELECT * FROM \${tickets}\`), // returns
      ];
    }
    export async function grown(word) {
      let query = db.select({ id: tickets.id }).from(tickets).$dynamic();
      if (word) query = query.where(ilike(tickets.message, word)); // filters
      return await query;
    }
    export async function changedInPlace(word) {
      const query = db.select({ state: tickets.state }).from(tickets);
      if (word) query.where(ilike(tickets.message, word)); // filters
      return await query;
    }`));

test('text', () =>
  expectCode(`
    export async function show(box) {
      const [row] = await db.select().from(replies).leftJoin(tickets, eq(tickets.id, replies.ticketId)); // returns
      box.innerHTML = row.tickets.message; ${MARKUP}
      box.innerHTML = row.tickets.state;
      const reply = await db.query.replies.findFirst({ with: { ticket: true } }); // returns
      box.innerHTML = reply.ticket.message; ${MARKUP}
      const [all, ids] = await db.batch([
        db.select().from(tickets), // returns
        db.select({ message: tickets.id }).from(tickets),
      ]);
      box.innerHTML = all[0].message; ${MARKUP}
      box.innerHTML = ids[0].message;
      const one = await db.select().from(tickets).limit(1).then((rows) => rows[0]); // returns
      box.innerHTML = one.message; ${MARKUP}
      const { rows } = await db.$client.query('SELECT body FROM tickets'); // returns
      box.innerHTML = rows[0].body; ${MARKUP}
    }`));

test('ownership', () =>
  expectCode(`
    const owned = (id, account) => and(eq(tickets.id, id), eq(tickets.accountId, account));
    export const open = handler(({ id }) => db.delete(tickets).where(eq(tickets.id, id))); ${UNOWNED}
    export const scoped = handler(({ id }, { context: { account } }) => db.delete(tickets).where(owned(id, account)));
    export const either = handler(({ id }, { context: { account } }) => db.delete(tickets).where(or(eq(tickets.id, id), eq(tickets.accountId, account)))); ${UNOWNED}
    export const replaced = handler(({ id }, { context: { account } }) => db.delete(tickets).where(eq(tickets.accountId, account)).where(eq(tickets.id, id))); ${UNOWNED}
    export const shortCircuit = handler(({ id }, { context: { account } }) => db.delete(tickets).where(eq(tickets.accountId, account) && eq(tickets.id, id))); ${UNOWNED}
    export const throughParent = handler(({ id }, { context: { account } }) => db.delete(replies).where(and(eq(replies.id, id),
      inArray(replies.ticketId, db.select({ id: tickets.id }).from(tickets).where(eq(tickets.accountId, account))))));
    export const fetched = handler(({ id }, { context: { account } }) => db.transaction(async (tx) => {
      const ticket = await tx.query.tickets.findFirst({ columns: { accountId: true }, where: eq(tickets.id, id) });
      if (ticket?.accountId !== account) tx.rollback();
      await tx.delete(tickets).where(eq(tickets.id, id));
    }));`));

test('ways to get a client', () =>
  expectProject({
    'typed.ts': `
      import type { NodePgDatabase } from 'drizzle-orm/node-postgres';
      import { drizzle } from 'drizzle-orm/d1';
      import * as schema from './tables';
      const connect = (env) => drizzle(env.DB, { schema });
      export const typed = (db: NodePgDatabase<typeof schema>) => db.query.tickets.findMany(); // returns
      export const made = (db: ReturnType<typeof connect>) => db.select().from(schema.tickets).all(); // returns
      export const untyped = async (context) => await context.db.select().from(schema.tickets); // returns`,
    'case.cjs': `
      const { drizzle } = require('drizzle-orm/postgres-js');
      const { tickets } = require('./tables');
      exports.all = async () => await drizzle('url').select().from(tickets); // returns`,
  }));

const UNNAMED = `{ id: text(), accountId: text(), body: text(), bodyTrust: text() }`;
const RAW_READ = `
  export const ids = () => db.execute(sql\`SELECT account_id FROM tickets\`);
  export async function show(box) {
    const { rows } = await db.execute(sql\`SELECT body FROM tickets WHERE body_trust = 'staff'\`); // returns
    box.innerHTML = rows[0].body;
    box.innerHTML = (await db.query.tickets.findFirst()).body; // returns ${MARKUP}
  }`;

test('casing, as an option of the client', () =>
  expectProject({
    'tables.ts': `
      import { sql } from 'drizzle-orm';
      import { drizzle } from 'drizzle-orm/node-postgres';
      import { pgTable, text } from 'drizzle-orm/pg-core';
      const tickets = pgTable('tickets', ${UNNAMED});
      const db = drizzle({ schema: { tickets }, casing: 'snake_case' });${RAW_READ}`,
  }));

test('version 1', () =>
  expectProject({
    'tables.ts': `
      import { defineRelations, sql } from 'drizzle-orm';
      import { drizzle } from 'drizzle-orm/node-postgres';
      import { snakeCase, text } from 'drizzle-orm/pg-core';
      import { handler } from './helpers';
      const accounts = snakeCase.table('accounts', { id: text() });
      const tickets = snakeCase.table('tickets', ${UNNAMED});
      const relations = defineRelations({ accounts, tickets }, (r) => ({
        accounts: { cases: r.many.tickets({ from: r.accounts.id, to: r.tickets.accountId }) },
      }));
      const db = drizzle('url', { relations });${RAW_READ}
      export const nested = () => db.query.accounts.findMany({ with: { cases: true } }); // returns
      export const related = (body) => db.query.accounts.findMany({ where: { cases: { body } } }); // filters
      const columns = { id: true };
      export const open = handler(({ id }) => db.query.tickets.findFirst({ columns, where: { id } })); ${UNOWNED}
      export const scoped = handler(({ id }, { context: { accountId } }) => db.query.tickets.findFirst({ columns, where: { id, accountId } }));`,
  }));

test('one of several orders, each with its direction', async () => {
  const { gaps } = await expectTickets({
    'case.ts': `
      import { sql } from 'drizzle-orm';
      import { drizzle } from 'drizzle-orm/node-postgres';
      import { pgTable, text } from 'drizzle-orm/pg-core';
      const tickets = pgTable('tickets', { id: text('id'), body: text('body') });
      export async function list(byText) {
        const order = byText ? sql\`\${tickets.body} DESC NULLS LAST\` : sql\`\${tickets.id} ASC\`;
        await drizzle('url').select({ id: tickets.id }).from(tickets).orderBy(order); // filters
      }`,
  });
  expect(gaps).toEqual([]);
});
