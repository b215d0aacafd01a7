import { describe, test } from 'vitest';
import { expectMarked } from '../support/marked.js';
import { MARKUP, SCHEMA } from './tickets.js';

const LOST = '// expect: require-trust-label';
const MIXED = '// expect: no-mixed-provenance';

const PRISMA_MODELS = `
  model tickets {
    id         String @id
    body       String
    body_trust String @default("untrusted")
  }
  model replies {
    id     String @id
    answer String
  }`;

/**
 * In each layer: `vetted` reads rows with a trusted label, `insert` and `upsert` store `row`, and
 * `append` adds `text` to the stored body.
 */
const LAYERS = {
  Prisma: {
    files: { 'schema.prisma': PRISMA_MODELS },
    setUp: `import { PrismaClient } from '@prisma/client'; const db = new PrismaClient();`,
    vetted: `db.tickets.findMany({ where: { body_trust: { in: ['staff', 'system'] } } })`,
    insert: (table, row) => `db.${table}.createMany({ data: [${row}] })`,
    upsert: (row) => `db.tickets.upsert({ where: { id }, create: { id }, update: ${row} })`,
    append: 'db.$executeRaw`UPDATE tickets SET body = body || ${text}`',
  },
  Drizzle: {
    setUp: `
      import { ne, sql } from 'drizzle-orm';
      import { drizzle } from 'drizzle-orm/node-postgres';
      import { pgTable, text as words } from 'drizzle-orm/pg-core';
      const tickets = pgTable('tickets', { id: words(), body: words(), body_trust: words() });
      const replies = pgTable('replies', { id: words(), answer: words() });
      const db = drizzle('url');`,
    vetted: `db.select().from(tickets).where(ne(tickets.body_trust, 'untrusted'))`,
    insert: (table, row) => `db.insert(${table}).values([${row}])`,
    upsert: (row) => `db.insert(tickets).values({ id }).onConflictDoUpdate({ set: ${row} })`,
    append: 'db.update(tickets).set({ body: sql`${tickets.body} || ${text}` })',
  },
  Kysely: {
    setUp: `import { Kysely } from 'kysely'; const db = new Kysely({});`,
    vetted: `db.selectFrom('tickets').selectAll().where('body_trust', 'not in', ['untrusted']).execute()`,
    insert: (table, row) => `db.insertInto('${table}').values([${row}]).execute()`,
    upsert: (row) =>
      `db.insertInto('tickets').values({ id }).onConflict((on) => on.column('id').doUpdateSet(${row})).execute()`,
    append: `db.updateTable('tickets').set((eb) => ({ body: eb('body', '||', text) })).execute()`,
  },
  Knex: {
    setUp: `import knex from 'knex'; const db = knex({});`,
    vetted: `db('tickets').whereNot({ body_trust: 'untrusted' })`,
    insert: (table, row) => `db.insert([${row}]).into('${table}')`,
    upsert: (row) => `db('tickets').insert({ id }).onConflict('id').merge(${row})`,
    append: `db('tickets').update({ body: db.raw('concat(body, ?)', [text]) })`,
  },
  Supabase: {
    setUp: `import { createClient } from '@supabase/supabase-js'; const db = createClient();`,
    vetted: `(await db.from('tickets').select().neq('body_trust', 'untrusted')).data`,
    insert: (table, row) => `db.from('${table}').insert([${row}])`,
    upsert: (row) => `db.from('tickets').upsert({ id, ...${row} })`,
    append: `db.from('tickets').update({ body: (await db.from('tickets').select().single()).data.body + text })`,
  },
  TypeORM: {
    setUp: `import { DataSource, Not } from 'typeorm'; const db = new DataSource({}).manager;`,
    vetted: `db.findBy('tickets', { body_trust: Not('untrusted') })`,
    insert: (table, row) => `db.insert('${table}', [${row}])`,
    upsert: (row) => `db.upsert('tickets', { id, ...${row} }, ['id'])`,
    append: `db.createQueryBuilder().update('tickets').set({ body: () => 'body || :text' }).setParameters({ text }).execute()`,
  },
  'Postgres.js': {
    setUp: `import postgres from 'postgres'; const sql = postgres();`,
    vetted: "sql`SELECT * FROM tickets WHERE body_trust IN ${sql(['staff'])}`",
    insert: (table, row) => `sql\`INSERT INTO ${table} \${sql([${row}])}\``,
    upsert: (row) =>
      `sql\`INSERT INTO tickets (id) VALUES (\${id}) ON CONFLICT (id) DO UPDATE SET \${sql(${row})}\``,
    append: "sql`UPDATE tickets SET body = coalesce(body, '') || ${text}`",
  },
};

describe.each(Object.entries(LAYERS))('%s', (_name, layer) => {
  const expectCode = (code) =>
    expectMarked({
      'schema.sql': SCHEMA,
      ...layer.files,
      'case.ts': `${layer.setUp}
        export async function run(/** @untrusted */ body, id, text, box) {
          ${code}
        }`,
    });

  test('a filter on the label gives trusted text', () =>
    expectCode(`
      box.innerHTML = (await ${layer.vetted})[0].body;
      box.innerHTML = body; ${MARKUP}`));

  test('a write keeps the label', () =>
    expectCode(`
      await ${layer.insert('tickets', '{ id, body }')};
      await ${layer.insert('tickets', "{ id, body, body_trust: 'staff' }")}; ${LOST}
      await ${layer.insert('replies', '{ id, answer: body }')}; ${LOST}
      await ${layer.upsert("{ body, body_trust: 'untrusted' }")};
      await ${layer.upsert("{ body, body_trust: 'staff' }")}; ${LOST}`));

  test('appending mixes authors', () => expectCode(`await ${layer.append}; ${MIXED}`));
});
