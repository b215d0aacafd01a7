import { describe, expect, test } from 'vitest';
import { databasesOf, nameOf, readsOf } from './support.js';

const POSTS = 'CREATE TABLE posts (id int, body text);';
const manifest = (name) => JSON.stringify({ name, main: 'index.ts' });
const columnNames = (catalogue) => catalogue.tables().flatMap(({ columns }) => columns.map(nameOf));
const bodyOf = ({ all: [catalogue] }) => catalogue.findColumn(catalogue.findTable('posts'), 'body');

describe('schema files', () => {
  test('a dump is read, without its commands and data', async () => {
    const { all, gaps } = await databasesOf({
      'dump.sql': [
        '\\restrict abc',
        "SELECT pg_catalog.set_config('search_path', '', false);",
        'CREATE TABLE public.posts (id integer, body text);',
        'ALTER TABLE public.posts_id_seq OWNER TO app;',
        'COPY public.posts (id, body) FROM stdin;',
        "1\tit's; DROP TABLE posts;",
        '\\.',
        'ALTER TABLE ONLY public.posts ADD CONSTRAINT posts_pkey PRIMARY KEY (id);',
      ].join('\n'),
    });
    expect(gaps).toEqual([]);
    expect(all[0].tables()).toMatchObject([{ name: 'posts', uniqueKeys: [[{ name: 'id' }]] }]);
  });

  test.each([
    [{ 'migrations/1.up.sql': POSTS, 'migrations/2.down.sql': 'DROP TABLE posts' }],
    [{ 'migrations/1/a.sql': POSTS, 'migrations/1/down.sql': 'DROP TABLE posts' }],
    [{ 'migrations/1.sql': `-- migrate:up\n${POSTS}\n-- migrate:down\nDROP TABLE posts;` }],
    [{ 'migrations/1.sql': `-- +goose Down\nDROP TABLE posts;\n-- +goose Up\n${POSTS}` }],
    [{ 'schema.sql': POSTS, 'scripts/wipe.sql': 'DROP TABLE posts' }],
    [
      {
        'migrations/1.ts': `export const up = (db) => db.exec('${POSTS}');\nexport function down(db) { db.exec('DROP TABLE posts'); }`,
      },
    ],
    [{ 'migrations/1.ts': `export default { up: '${POSTS}', down: 'DROP TABLE posts' };` }],
  ])('down migrations are not replayed: %j', async (files) => {
    expect(columnNames((await databasesOf(files)).all[0])).toEqual(['posts.id', 'posts.body']);
  });

  test('DDL in a template is read, and a piece that is not known leaves the table open', async () => {
    const { all } = await databasesOf({
      'db.ts': 'db.exec(`CREATE TABLE \\`posts\\` (\n  body TEXT, ${more({ a: 1 })})`);',
    });
    expect(all[0].findTable('posts')).toMatchObject({
      isOpen: true,
      columns: [{ name: 'body', definedAt: { file: 'db.ts', line: 2, column: 3 } }],
    });
  });

  test('a statement that will not parse is a gap and a mention, and costs no other', async () => {
    const databases = await databasesOf({ 'schema.sql': `EXPORT body OF posts;\n${POSTS}` });
    expect(databases.gaps).toMatchObject([{ line: 1, reason: expect.stringContaining('EXPORT') }]);
    expect(databases.mentions(bodyOf(databases))).toMatchObject([{ file: 'schema.sql', line: 1 }]);
  });

  test('jobs run against the last schema', async () => {
    const { statements } = await databasesOf({
      'a/export.sql': "\\copy posts TO 'posts.csv'\nSELECT title FROM posts;",
      'migrations/1.sql': 'CREATE TABLE posts (title text)',
    });
    expect(statements.map(({ kind, at, query }) => [kind, at.line, ...readsOf(query)])).toEqual([
      ['export', 1, 'posts.title*'],
      ['job', 2, 'posts.title'],
    ]);
  });

  test('dbt models are views, in the order of their references', async () => {
    const { statements, gaps } = await databasesOf({
      'schema.sql': POSTS,
      'dbt/macros/cents.sql': '{% macro cents(x) %} {{ x }} * 100 {% endmacro %}',
      'dbt/models/digest.sql': `{{ config(materialized='table') }} {# why #}
        select text from {{ ref('posts') }} {% if is_incremental() %} where id > {{ var('from') }} {% endif %}`,
      'dbt/models/posts.sql': "select id, body as text from {{ source('app', 'posts') }}",
    });
    expect(gaps).toEqual([]);
    expect(statements.map(({ name, query }) => [name, ...readsOf(query)])).toEqual([
      ['digest', '(posts.id > dbt.posts)', 'posts.body > dbt.posts'],
      ['dbt.posts', 'posts.body', 'posts.id'],
    ]);
  });

  test("Supabase's generated types describe tables", async () => {
    const { all } = await databasesOf({
      'types.ts': `export type Database = { public: {
        Tables: { posts: {
          Row: { author_id: number; body: string | null; state: Database['public']['Enums']['state'] };
          Relationships: [{ columns: ['author_id']; referencedRelation: 'authors' }] } };
        Enums: { state: 'draft' | 'live' } } };`,
    });
    expect(all[0].findTable('posts').columns).toMatchObject([
      { type: 'number', references: { name: 'authors' } },
      { type: 'text' },
      { type: 'enum', values: ['draft', 'live'] },
    ]);
  });
});

test('other languages mention a column when they name its table too', async () => {
  const databases = await databasesOf({
    'schema.sql': POSTS,
    'named.py': 'import db\ndb.query("SELECT body FROM posts")',
    'star.go': 'db.Query("SELECT * FROM public.posts")',
    'model.rb': 'Post.pluck(:body)',
    'count.py': 'db.query("SELECT count(*) FROM posts")',
    'unrelated.py': 'print(response.body)',
  });
  const places = databases.mentions(bodyOf(databases)).map(({ file, line }) => `${file}:${line}`);
  expect(places).toEqual(['model.rb:1', 'named.py:2', 'star.go:1']);
});

describe('monorepos', () => {
  const root = { 'package.json': JSON.stringify({ workspaces: ['apps/*', 'packages/*'] }) };

  test('two databases stay apart, and an app finds the one that it imports', async () => {
    const databases = await databasesOf({
      ...root,
      'apps/billing/package.json': manifest('billing'),
      'apps/billing/schema.sql': 'CREATE TABLE posts (amount int)',
      'apps/web/package.json': manifest('web'),
      'apps/web/db.ts': "export { db } from '@acme/db';",
      'apps/web/page.ts': "import { db } from './db';",
      'packages/db/package.json': manifest('@acme/db'),
      'packages/db/index.ts': 'export const db = 1;',
      'packages/db/schema.sql': POSTS,
    });
    expect(columnNames(databases.forFile('apps/billing/main.ts'))).toEqual(['posts.amount']);
    expect(databases.forFile('apps/web/page.ts').folder).toBe('packages/db');
  });

  test('services with no manifests stay apart when both create a table', async () => {
    const databases = await databasesOf({
      'services/a/db/schema.sql': POSTS,
      'services/b/migrations/1.sql': 'CREATE TABLE posts (amount int)',
    });
    expect(columnNames(databases.forFile('services/b/src/main.ts'))).toEqual(['posts.amount']);
  });

  test('migrations, an ORM schema and jobs for the same tables merge', async () => {
    const { all, statements } = await databasesOf({
      ...root,
      'migrations/1.sql': POSTS,
      'packages/db/package.json': manifest('db'),
      'packages/db/schema.prisma': 'model Post {\n  text String @map("body")\n  @@map("posts")\n}',
      'packages/etl/package.json': manifest('etl'),
      'packages/etl/daily.sql': 'SELECT body FROM posts',
    });
    expect(all).toHaveLength(1);
    expect(statements[0].query.reads[0].column.aliases).toEqual(['text']);
  });

  test('two schemas that only code defines stay apart', async () => {
    const schema =
      "import { pgTable } from 'drizzle-orm/pg-core'; export const t = pgTable('posts', {});";
    const databases = await databasesOf({
      ...root,
      'apps/a/package.json': manifest('a'),
      'apps/a/schema.ts': schema,
      'apps/b/package.json': manifest('b'),
      'apps/b/schema.ts': schema,
    });
    expect(databases.forFile('apps/b/schema.ts').folder).toBe('apps/b');
  });
});
