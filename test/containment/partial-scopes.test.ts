import { describe } from 'vitest';
import { ANY_ORDER, CANCEL, gives, OWN_ORDER, SCHEMA } from './shop.js';

const FIRES = ['require-ownership-check'];

const sql = (text, more = '') =>
  `await pool.query("${text}", [input.orderId, session.customerId${more}]);`;
const deleteIf = (condition, more) =>
  sql(`DELETE FROM orders WHERE id = $1 AND ${condition}`, more);
const withoutSchema = (body) => ({ body, files: { 'schema.prisma': '' } });

const BUILDERS = `
  import { createClient } from '@supabase/supabase-js';
  import { and, eq, exists, isNull, or } from 'drizzle-orm';
  import { drizzle } from 'drizzle-orm/node-postgres';
  import { boolean, pgTable, text } from 'drizzle-orm/pg-core';
  import Knex from 'knex';
  import { Kysely } from 'kysely';
  const supabase = createClient(process.env.URL, process.env.KEY);
  const knex = Knex({});
  const kysely = new Kysely({});
  const db = drizzle(pool);
  const docs = pgTable('docs', {
    id: text('id'), ownerId: text('owner_id'), teamId: text('team_id'),
    isPublic: boolean('is_public'), status: text('status'),
  });
  const seats = pgTable('seats', { userId: text('user_id'), teamId: text('team_id') });`;

const DOCS = `${SCHEMA}
model Doc {
  id         String  @id
  ownerId    String? @map("owner_id")
  teamId     String  @map("team_id")
  isPublic   Boolean @map("is_public")
  visibility String
  status     String
  readers    Reader[]
  @@map("docs")
}
model Reader {
  id     String @id
  userId String @map("user_id")
  docs   Doc[]
}
model Seat {
  userId String @map("user_id")
  teamId String @map("team_id")
  @@id([userId, teamId])
  @@map("seats")
}`;

const docs = (body) => ({ body, helpers: BUILDERS, files: { 'schema.prisma': DOCS } });

describe('a scope on rows that are not joined to the picked one', () => {
  const inKnex = (join) =>
    docs(`await knex('docs').where('id', input.id).whereExists(
      knex('seats').where('user_id', session.userId)${join}).del();`);
  const inKysely = (join) =>
    docs(`await kysely.deleteFrom('docs').where('id', '=', input.id).where((eb) => eb.exists(
      eb.selectFrom('seats').select('user_id').where('user_id', '=', session.userId)${join},
    )).execute();`);
  const inDrizzle = (join) =>
    docs(`await db.delete(docs).where(and(eq(docs.id, input.id), exists(
      db.select().from(seats).where(and(eq(seats.userId, session.userId)${join})))));`);
  const beside = (join) =>
    sql(`DELETE FROM orders a USING orders b WHERE a.id = $1 AND b.customer_id = $2${join}`);
  const member = (join) => `EXISTS (SELECT 1 FROM memberships m WHERE m.user_id = $2${join})`;
  const twoOrders = (more = '') => `
    const { rows } = await pool.query(
      'SELECT b.status FROM orders a, orders b WHERE a.id = $1 AND a.customer_id = $2 AND b.id = $3${more}',
      [input.ownId, session.customerId, input.orderId]);`;

  gives(FIRES, {
    'another use of the table': beside(''),
    'a join on a status': beside(' AND a.status = b.status'),
    'a join that only rules a row out': beside(' AND a.id <> b.id'),
    'a membership of anything': deleteIf(member('')),
    'with no schema': withoutSchema(deleteIf(member(''))),
    'a second pick': `${twoOrders()} return rows;`,
    'as an earlier fetch': `
      const { rows } = await pool.query(
        'SELECT 1 FROM orders o, memberships m WHERE o.id = $1 AND m.user_id = $2',
        [input.orderId, session.customerId]);
      if (!rows[0]) return 'unknown'; ${CANCEL}`,
    'in Knex': inKnex(''),
    'in Kysely': inKysely(''),
    'in Drizzle': inDrizzle(''),
  });

  gives([], {
    'a join on the key': beside(' AND a.id = b.id'),
    'a join on the owner': beside(' AND a.customer_id = b.customer_id'),
    "a membership of the row's tenant": deleteIf(member(' AND m.tenant_id = orders.tenant_id')),
    'a bare name with no schema': withoutSchema(deleteIf(member(' AND m.team_id = team'))),
    'a tenant among the memberships': deleteIf(
      'tenant_id IN (SELECT tenant_id FROM memberships WHERE user_id = $2)',
    ),
    'the same choice on both sides': sql(
      'DELETE FROM lines WHERE order_id = $1 AND EXISTS (SELECT 1 FROM orders WHERE id = $1 AND customer_id = $2)',
    ),
    'an owned parent': sql(
      'DELETE FROM lines l USING orders o WHERE l.id = $1 AND o.id = l.order_id AND o.customer_id = $2',
    ),
    'an outer join': `return ${sql(
      'SELECT l.price FROM lines l LEFT JOIN orders o ON o.id = l.order_id WHERE l.id = $1 AND o.customer_id = $2',
    )}`,
    'a subquery for one value': sql(
      'DELETE FROM lines WHERE id = $1 AND (SELECT customer_id FROM orders o WHERE o.id = lines.order_id) = $2',
    ),
    'a common table': sql(
      'WITH mine AS (SELECT id FROM orders WHERE customer_id = $2) DELETE FROM lines WHERE id = $1 AND order_id IN (SELECT id FROM mine)',
    ),
    'a join that is not known': deleteIf(member(' AND " + vendor.join + "')),
    'a pick from a catalogue': `return ${sql(
      'SELECT p.name, o.total FROM products p, orders o WHERE p.id = $1 AND o.customer_id = $2',
    )}`,
    'a second pick that is joined': `${twoOrders(' AND b.customer_id = a.customer_id')} return rows;`,
    'a second pick that was checked before': `${OWN_ORDER} ${twoOrders()} return rows;`,
    'a second pick that is not used': `${twoOrders()}
      if (rows[0]) await prisma.order.delete({ where: { id: input.ownId } });`,
    'a Prisma relation': `await prisma.line.deleteMany({
      where: { id: input.id, order: { customerId: session.customerId } } });`,
    'a Prisma relation with no foreign key': docs(`await prisma.doc.deleteMany({
      where: { id: input.id, readers: { some: { userId: session.userId } } } });`),
    'a nested Prisma write': `await prisma.customer.update({
      where: { id: session.customerId }, data: { orders: { delete: { id: input.id } } } });`,
    'a Supabase embed': docs(`return await supabase.from('docs').select('*, seats!inner(*)')
      .eq('id', input.id).eq('seats.user_id', session.userId);`),
    'in Knex': inKnex(".whereRaw('seats.team_id = docs.team_id')"),
    'in Kysely': inKysely(".whereRef('seats.team_id', '=', 'docs.team_id')"),
    'in Drizzle': inDrizzle(', eq(seats.teamId, docs.teamId)'),
  });
});

describe("an alternative to the owner's own rows", () => {
  const or = (arm, more) =>
    docs(
      `return ${sql(`SELECT status FROM docs WHERE id = $1 AND (owner_id = $2 OR ${arm})`, more)}`,
    );
  const inBuilders = (column, field, value) => ({
    [`${column} in Prisma`]: docs(`return prisma.doc.findFirst({
      where: { id: input.id, OR: [{ ownerId: session.userId }, { ${field}: ${value} }] } });`),
    [`${column} in Drizzle`]: docs(`return await db.select().from(docs).where(and(
      eq(docs.id, input.id), or(eq(docs.ownerId, session.userId),
      ${value === 'null' ? `isNull(docs.${field})` : `eq(docs.${field}, ${value})`})));`),
    [`${column} in Supabase`]: docs(`return await supabase.from('docs').select().eq('id', input.id)
      .or(\`owner_id.eq.\${session.userId},${column}.${value === 'null' ? 'is' : 'eq'}.${value}\`);`),
    [`${column} in Knex`]: docs(`return await knex('docs').where('id', input.id).where((it) =>
      it.where('owner_id', session.userId)
        .${value === 'null' ? `orWhereNull('${column}')` : `orWhere('${column}', ${value})`});`),
    [`${column} in Kysely`]: docs(`return await kysely.selectFrom('docs').selectAll()
      .where('id', '=', input.id).where((eb) => eb.or([eb('owner_id', '=', session.userId),
        eb('${column}', '${value === 'null' ? 'is' : '='}', ${value})])).execute();`),
  });

  gives(FIRES, {
    'a status': or("status = 'open'"),
    'a list of statuses': or("status IN ('open', 'late')"),
    'any owner': or('owner_id IS NOT NULL'),
    'a truism': or('1 = 1'),
    'what is not public': or('NOT is_public'),
    'what is private': or("visibility = 'private'"),
    "a flag of the model's": or('$3', ', input.all'),
    ...inBuilders('status', 'status', "'open'"),
  });

  gives([], {
    'a public row': or('is_public'),
    'a public row of some status': or("(is_public AND status = 'open')"),
    'a published row': or("status = 'published'"),
    'what is not private': or("visibility <> 'private'"),
    'a list of audiences': or("visibility IN ('public', 'team')"),
    'a row of nobody': or('owner_id IS NULL'),
    "the system's row": or("owner_id = 'system'"),
    'a falsehood': or('1 = 0'),
    "the session's role": or("$3 = 'admin'", ', session.role'),
    'a role in the database': or(
      "EXISTS (SELECT 1 FROM customers WHERE id = $2 AND role = 'admin')",
    ),
    'a function': or('is_admin()'),
    'a union with a catalogue': `return ${sql(
      'SELECT status FROM orders WHERE id = $1 AND customer_id = $2 UNION SELECT name FROM products WHERE stock > 0',
    )}`,
    ...inBuilders('is_public', 'isPublic', 'true'),
    ...inBuilders('owner_id', 'ownerId', 'null'),
  });
});

describe('a test of the session beside an owner check', () => {
  const or = (test, before = '') => `${before} ${ANY_ORDER}
    if (order.customerId === session.customerId || ${test}) { ${CANCEL} }`;

  gives(FIRES, {
    'its id': or('session.customerId'),
    "its user's id": or('session.user?.id'),
    'its id as a flag': or('!!session.userId'),
    'its id in a variable': or('userId', 'const { userId } = session;'),
    itself: or('session'),
    'a sign-in': or('session.isAuthenticated'),
    'in a refusal': `${ANY_ORDER}
      if (order.customerId !== session.customerId && !session.customerId) return 'no'; ${CANCEL}`,
  });

  gives([], {
    'a flag': or('session.isAdmin'),
    'a flag in a variable': or('canManage', 'const { canManage } = session;'),
    'a flag of its user': or('(session.user && session.user.isSupport)'),
    'any role': or("session.role === 'support'"),
    'a permission': or("session.permissions.includes('orders:write')"),
    'an id that only staff have': or('session.staff?.id'),
    'one particular id': or("session.userId === 'root'"),
  });
});
