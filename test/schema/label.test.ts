import { PGlite } from '@electric-sql/pglite';
import * as mysqlCore from 'drizzle-orm/mysql-core';
import * as pgCore from 'drizzle-orm/pg-core';
import * as sqliteCore from 'drizzle-orm/sqlite-core';
import initSqlJs from 'sql.js';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { trustlint } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { datamodelOf } from './prisma-oracle.js';
import { databasesOf } from './support.js';

const postgres = new PGlite();
beforeEach(() => postgres.exec('DROP SCHEMA public CASCADE; CREATE SCHEMA public'));
afterAll(() => postgres.close());

function label(files, name) {
  return trustlint(folderWith({ 'package.json': {}, ...files }).path, 'label', name);
}

async function printed(files, name) {
  const { exit, stdout, stderr } = await label(files, name);
  expect([exit, stderr]).toEqual([0, '']);
  return stdout;
}

/** The code under each comment. */
function blocksOf(output) {
  return output.split(/^(?:\/\/|--) .*\n/m).filter((block) => block.trim() !== '');
}

describe('SQL', () => {
  test('labels the rows, and the view leaves out all that holds the text', async () => {
    const schema = `
      CREATE TABLE "order" (id int, "from" text, notes text, loud text GENERATED ALWAYS AS (upper(notes)) STORED,
        reply text, reply_trust text);
      INSERT INTO "order" (id, "from", notes) VALUES (1, 'a', 'attack');`;
    await postgres.exec(schema + (await printed({ 'schema.sql': schema }, 'order.notes')));

    expect((await postgres.query('SELECT * FROM order_agent_safe')).rows).toEqual([
      { id: 1, from: 'a' },
    ]);
    expect((await postgres.query('SELECT notes_trust FROM "order"')).rows).toEqual([
      { notes_trust: 'untrusted' },
    ]);
    await expect(postgres.exec(`UPDATE "order" SET notes_trust = 'fine'`)).rejects.toThrow(/check/);
  });

  test('takes a second column out of the view, and adds nothing to it', async () => {
    const schema = `CREATE TABLE t (id int, secret int, a text, b text);
      CREATE VIEW t_agent_safe AS SELECT id, b FROM t; INSERT INTO t (id) VALUES (1);`;
    await postgres.exec(schema + (await printed({ 'schema.sql': schema }, 't.b')));
    expect((await postgres.query('SELECT * FROM t_agent_safe')).rows).toEqual([{ id: 1 }]);
  });

  test('runs on SQLite', async () => {
    const schema =
      'CREATE TABLE mail (id INTEGER PRIMARY KEY AUTOINCREMENT, bodyText TEXT); INSERT INTO mail VALUES (1, 2);';
    const database = new (await initSqlJs()).Database();
    database.exec(schema + (await printed({ 'schema.sql': schema }, 'mail.bodyText')));
    expect(
      database.exec('SELECT v.*, bodyTextTrust FROM mail_agent_safe v, mail')[0].values,
    ).toEqual([[1, 'untrusted']]);
    database.close();
  });

  test('for MySQL, is read back as a label', async () => {
    const files = {
      'migrations/1.sql': 'CREATE TABLE t (id int AUTO_INCREMENT, body longtext) ENGINE=InnoDB',
    };
    const migration = await printed(files, 't.body');
    const {
      all: [catalogue],
      gaps,
    } = await databasesOf({ ...files, 'migrations/2.sql': migration });
    expect(gaps).toEqual([]);
    expect(catalogue.isLabelled(catalogue.findTable('t').columns[1])).toBe(true);
    expect(catalogue.findTable('t_agent_safe').columns).toMatchObject([{ name: 'id' }]);
  });
});

test('Prisma accepts the field and the view, and Postgres the SQL', async () => {
  const schemaWith = (field = '', view = '') => `
    datasource db {\n provider = "postgresql"\n}
    generator client {\n provider = "prisma-client"\n output = "client"\n previewFeatures = ["views"]\n}
    model Order {
      id String @id @db.Uuid
      paidAt DateTime? @map("paid_at")
      notes String
      ${field}
      @@map("orders")
    }
    ${view}`;
  const [field, view, sql] = blocksOf(
    await printed({ 'schema.prisma': schemaWith() }, 'Order.notes'),
  );

  const [order, safe] = datamodelOf({ 'schema.prisma': schemaWith(field, view) }).models;
  expect(order.fields.at(-1)).toMatchObject({
    name: 'notesTrust',
    dbName: 'notes_trust',
    default: 'untrusted',
  });
  await postgres.exec(`CREATE TABLE orders (id uuid, paid_at date, notes text); ${sql}`);
  const { fields } = await postgres.query(`SELECT * FROM ${safe.dbName}`);
  expect(fields.map(({ name }) => name)).toEqual(safe.fields.map((one) => one.dbName ?? one.name));
});

test.each([
  ['pg', pgCore],
  ['mysql', mysqlCore],
  ['sqlite', sqliteCore],
])('Drizzle builds the column and the view for %s', async (dialect, core) => {
  const tableWith = (column = '') =>
    `export const orders = ${dialect}Table('purchase_orders', { title: text('short_title'), notes: text('notes'), ${column} });`;
  const source = `import { ${dialect}Table, text } from 'drizzle-orm/${dialect}-core';\n${tableWith()}`;
  const [column, view] = blocksOf(await printed({ 'schema.ts': source }, 'orders.notes'));

  const code = `${tableWith(column)}\n${view}\nreturn [orders, ordersAgentSafe];`.replaceAll(
    'export ',
    '',
  );
  const [table, safe] = new Function(...Object.keys(core), code)(...Object.values(core));
  expect(table.notesTrust).toMatchObject({
    name: 'notes_trust',
    default: 'untrusted',
    notNull: true,
  });
  const { name, selectedFields } = core.getViewConfig(safe);
  expect([name, Object.keys(selectedFields)]).toEqual(['purchase_orders_agent_safe', ['title']]);
});

test.each([
  ['t.note', 'Did you mean "t.notes"?'],
  ['notes', 'table.column'],
  ['t.id', 'cannot hold free text'],
  ['v.n', 'Label t.notes instead'],
  ['t.estate', 'cannot say "untrusted"'],
])('%s is refused', async (name, message) => {
  const schema =
    'CREATE TABLE t (id int, notes text, estate text, estate_trust int); CREATE VIEW v AS SELECT notes n FROM t';
  expect(await label({ 'schema.sql': schema }, name)).toMatchObject({
    exit: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
