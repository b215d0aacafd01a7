import { PGlite } from '@electric-sql/pglite';
import { afterAll, expect, test } from 'vitest';
import { SqlGenerator } from './generate-sql.js';
import { randomFrom } from './random.js';
import { carriedBy, catalogueOf, nameOf, queryOf } from './support.js';

const RUNS = Number(process.env.TRUSTLINT_ORACLE_RUNS ?? 100);
const QUERIES_PER_SCHEMA = 20;
const INSUFFICIENT_PRIVILEGE = '42501';

const postgres = new PGlite();
afterAll(() => postgres.close());

const seeds = Array.from({ length: Math.ceil(RUNS / QUERIES_PER_SCHEMA) }, (_, index) => index + 1);

test.each(seeds)('agrees with Postgres on what queries read and return, seed %i', async (seed) => {
  const generator = new SqlGenerator(randomFrom(seed));
  const migrations = generator.migrations();
  const catalogue = await catalogueOf(...migrations);
  const columns = await setUp(migrations);
  const tables = catalogue.tables().filter(({ kind }) => kind === 'table');
  expect(tables.flatMap((table) => table.columns.map(nameOf)).sort()).toEqual(namesOf(columns));

  for (const text of newQueries(generator)) {
    const query = queryOf(catalogue, text);
    const context = [...migrations, text].join(';\n');
    expect(query.gap, context).toBeUndefined();
    expect(referencedBy(catalogue, query, text), context).toEqual(
      await refusedWithout(columns, text),
    );

    const { fields, rows } = await attempt(text);
    for (const name of new Set(fields.map((field) => field.name))) {
      const cells = rows.map((row) => row.filter((_, index) => fields[index].name === name));
      const marked = columns.filter(({ marker }) => JSON.stringify(cells).includes(marker));
      const carried = carriedBy(query.row.fields.get(name)).filter((one) => !one.endsWith('.id'));
      expect(carried, `${context}\n-- ${name}`).toEqual(namesOf(marked));
    }
  }
});

const seen = new Set();

/** No text is used twice, even with another schema. */
function newQueries(generator) {
  const before = seen.size;
  while (seen.size < before + QUERIES_PER_SCHEMA) seen.add(generator.query());
  return [...seen].slice(before);
}

function namesOf(columns) {
  return columns.map(({ name }) => name).sort();
}

/** Runs the migrations, puts a marker in each text column, and makes a role that lacks each column. */
async function setUp(migrations) {
  await postgres.exec(
    'DROP SCHEMA IF EXISTS public, shop CASCADE; CREATE SCHEMA public; CREATE SCHEMA shop',
  );
  for (const migration of migrations) await postgres.exec(migration);
  const { rows } = await postgres.query(`
    SELECT attrelid::regclass::text AS relation, attname, quote_ident(attname) AS quoted
    FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
    WHERE relkind = 'r' AND attnum > 0 AND relnamespace::regnamespace::text IN ('public', 'shop')
    ORDER BY attrelid, attnum`);
  const columns = rows.map((row, index) => ({
    ...row,
    name: `${row.relation}.${row.attname}`,
    marker: `<marker ${index}>`,
  }));
  await postgres.exec(`
    DO $$ BEGIN CREATE ROLE reader; EXCEPTION WHEN duplicate_object THEN END $$;
    GRANT USAGE ON SCHEMA public, shop TO reader;
    GRANT ALL ON ALL TABLES IN SCHEMA public, shop TO reader`);
  for (const relation of new Set(columns.map((column) => column.relation))) {
    const own = columns.filter((column) => column.relation === relation);
    const values = own.map(({ attname, marker }) => (attname === 'id' ? 1 : `'${marker}'`));
    await postgres.exec(`
      INSERT INTO ${relation} VALUES (${values.join()});
      REVOKE SELECT ON ${relation} FROM reader;
      GRANT SELECT (${own.map(({ quoted }) => quoted).join()}) ON ${relation} TO reader`);
  }
  return columns;
}

async function attempt(text, preparation = '') {
  await postgres.exec(`BEGIN; ${preparation}`);
  try {
    return await postgres.query(text, [], { rowMode: 'array' });
  } finally {
    await postgres.exec('ROLLBACK');
  }
}

async function refusedWithout(columns, text) {
  const refused = [];
  for (const column of columns) {
    const revoke = `REVOKE SELECT (${column.quoted}) ON ${column.relation} FROM reader`;
    await attempt(text, `${revoke}; SET LOCAL ROLE reader`).catch((error) => {
      if (error.code !== INSUFFICIENT_PRIVILEGE) throw new Error(`${error.message}: ${text}`);
      refused.push(column);
    });
  }
  return namesOf(refused);
}

/** Postgres wants every column that a view reads, even one that the query leaves unused. */
function referencedBy(catalogue, query, text) {
  const views = new Set((text.match(/\bv\d+\b/g) ?? []).map((name) => catalogue.findTable(name)));
  const bodies = [];
  for (const view of views) {
    const body = catalogue.objects.views.get(view).current();
    bodies.push(body.query);
    for (const inner of body.views) views.add(inner);
  }
  const reads = [query, ...bodies].flatMap(({ reads }) => reads);
  return [...new Set(reads.map(({ column }) => nameOf(column)))].sort();
}
