import { describe, expect, test } from 'vitest';
import { catalogueOf, databasesOf, nameOf, printWrites, queryOf, readsOf } from './support.js';

const AT = { file: 'code.ts', line: 1, column: 1, endLine: 1, endColumn: 2 };
const POSTS = 'CREATE TABLE posts (id int, body text);';

const columnOf = (catalogue, table, name) => catalogue.findColumn(catalogue.findTable(table), name);
const columnNames = (catalogue) => catalogue.tables().flatMap(({ columns }) => columns.map(nameOf));

async function statementsAfter(...migrations) {
  const files = [POSTS, ...migrations].map((sql, index) => [`migrations/${index}.sql`, sql]);
  const { statements } = await databasesOf(Object.fromEntries(files));
  return statements.map(({ kind, name, query }) => [kind, name, ...readsOf(query)].join(' '));
}

describe('tables', () => {
  test('are not dropped by a script that later migrations show was not run', async () => {
    const after = async (sql) => columnNames(await catalogueOf(POSTS, 'DROP TABLE posts', sql));
    expect(await after('ALTER TABLE posts ADD seen int')).toContain('posts.body');
    expect(await after('CREATE TABLE posts (); ALTER TABLE posts ADD seen int')).toEqual([
      'posts.seen',
    ]);
  });

  test('record types, values, defaults, keys and bounds', async () => {
    const catalogue = await catalogueOf(`
      CREATE TYPE state AS ENUM ('new');
      CREATE DOMAIN size AS text CHECK (VALUE IN ('s', 'm'));
      CREATE TABLE users (id uuid PRIMARY KEY);
      CREATE TABLE orders (
        user_id uuid REFERENCES users, state state DEFAULT 'new'::state, size size,
        kind varchar(9) CHECK (kind IS NULL OR kind::text = ANY (ARRAY['a'::text, 'b'::text])),
        code text CHECK (lower(code) = 'x'),
        paid int, refunded int CHECK (refunded >= 0), CHECK (refunded <= paid), UNIQUE (user_id, code));
      ALTER TYPE state ADD VALUE 'paid';`);
    const column = (name) => columnOf(catalogue, 'orders', name);
    expect(column('user_id')).toMatchObject({ type: 'uuid', references: { name: 'users' } });
    expect(column('state')).toMatchObject({
      type: 'enum',
      values: ['new', 'paid'],
      defaultValue: 'new',
    });
    expect(column('size').values).toEqual(['s', 'm']);
    expect(column('kind').values).toEqual(['a', 'b']);
    expect(column('code').type).toBe('text');
    expect(column('refunded').bounds).toMatchObject({ upper: { line: 9 }, lower: { line: 9 } });
    expect(column('paid').bounds.upper).toBeUndefined();
    expect(catalogue.findTable('orders').uniqueKeys).toEqual([[column('user_id'), column('code')]]);
  });

  test('lose what a dropped constraint or index said', async () => {
    const catalogue = await catalogueOf(
      `CREATE TABLE t (a text CHECK (a IN ('x')), b int CONSTRAINT cap CHECK (b < 9)); CREATE UNIQUE INDEX one ON t (b)`,
      'ALTER TABLE t DROP CONSTRAINT t_a_check, DROP CONSTRAINT cap; DROP INDEX one',
    );
    expect(columnOf(catalogue, 't', 'a')).toMatchObject({ type: 'text', values: undefined });
    expect(columnOf(catalogue, 't', 'b').bounds.upper).toBeUndefined();
    expect(catalogue.findTable('t').uniqueKeys).toEqual([]);
  });

  test('follow renames, drops and moves, with file 10 after file 9', async () => {
    const catalogue = await catalogueOf(
      POSTS,
      ...Array(7).fill(''),
      'ALTER TABLE posts RENAME TO notes; ALTER TABLE notes RENAME body TO text; CREATE TABLE old (a int)',
      'ALTER TABLE notes DROP id; ALTER TABLE notes SET SCHEMA app; DROP TABLE old',
    );
    expect(columnNames(catalogue)).toEqual(['app.notes.text']);
  });

  test('take DDL from DO blocks', async () => {
    const catalogue = await catalogueOf(
      POSTS,
      `DO $$ BEGIN IF true THEN ALTER TABLE posts ADD title text; END IF; EXCEPTION WHEN others THEN null; END $$`,
    );
    expect(columnNames(catalogue)).toContain('posts.title');
  });

  test('have positions in characters, whatever comes before', async () => {
    const catalogue = await catalogueOf(`CREATE TABLE t ("é😀" text DEFAULT 'ü', b text)`);
    expect(columnOf(catalogue, 't', 'b').definedAt).toMatchObject({ line: 1, column: 41 });
  });

  test('pass lineage to generated columns and copies', async () => {
    const catalogue = await catalogueOf(
      POSTS,
      'ALTER TABLE posts ADD loud text GENERATED ALWAYS AS (upper(body)) STORED; CREATE TABLE kept AS SELECT body AS b FROM posts',
    );
    expect(readsOf(queryOf(catalogue, 'SELECT loud FROM posts'))).toEqual([
      'posts.body',
      'posts.loud',
    ]);
    expect(readsOf(queryOf(catalogue, 'SELECT b FROM kept'))).toEqual([
      'kept.b',
      'posts.body > kept',
    ]);
  });
});

describe('labels', () => {
  test.each([
    ['ALTER TABLE posts ADD body_trust text', true],
    ['ALTER TABLE posts ADD "bodyTrust" text', true],
    ["ALTER TABLE posts ADD body_trust text CHECK (body_trust IN ('UNTRUSTED', 'STAFF'))", true],
    ["COMMENT ON COLUMN public.posts.body IS 'From visitors. @untrusted'", true],
    ["COMMENT ON COLUMN posts.body IS '@untrusted'; COMMENT ON COLUMN posts.body IS NULL", false],
    ["ALTER TABLE posts ADD body_trust text CHECK (body_trust IN ('revocable'))", false],
    ['ALTER TABLE posts ADD body_trust numeric', false],
  ])('%s', async (migration, isLabelled) => {
    const catalogue = await catalogueOf(POSTS, migration);
    expect(catalogue.isLabelled(columnOf(catalogue, 'posts', 'body'))).toBe(isLabelled);
  });
});

describe('views', () => {
  test('fix a star when they are made, while a whole row keeps growing', async () => {
    expect(
      await statementsAfter(
        'CREATE VIEW star AS SELECT * FROM posts; CREATE VIEW whole AS SELECT to_jsonb(p) FROM posts p',
        'ALTER TABLE posts ADD secret text; ALTER TABLE posts RENAME body TO text',
      ),
    ).toEqual([
      'view star posts.id* posts.text*',
      'view whole posts.id* posts.secret* posts.text*',
    ]);
  });

  test('go with a cascade', async () => {
    expect(
      await statementsAfter(
        'CREATE VIEW a AS SELECT body FROM posts; CREATE VIEW b AS SELECT * FROM a; CREATE VIEW c AS SELECT id FROM posts',
        'ALTER TABLE posts DROP body CASCADE',
      ),
    ).toEqual(['view c posts.id']);
  });

  test('place each column at its expression', async () => {
    const catalogue = await catalogueOf(
      POSTS,
      'CREATE MATERIALIZED VIEW v AS SELECT id,\n  lower(body) AS b FROM posts',
    );
    expect(columnOf(catalogue, 'v', 'b').definedAt).toMatchObject({ line: 2, column: 3 });
  });

  test('see a table that code defines later', async () => {
    const catalogue = await catalogueOf('CREATE VIEW v AS SELECT * FROM later');
    catalogue.define({ name: 'later', language: 'drizzle', at: AT, columns: [{ name: 'body' }] });
    expect(readsOf(queryOf(catalogue, 'SELECT * FROM v'))).toEqual(['later.body* > v']);
  });

  test('can be declared by code', async () => {
    const catalogue = await catalogueOf(POSTS);
    catalogue.defineView('text', 'SELECT body AS b FROM posts', AT);
    catalogue.defineView('analysed', queryOf(catalogue, 'SELECT b AS c FROM text'), AT);
    expect(readsOf(queryOf(catalogue, 'SELECT c FROM analysed'))).toEqual([
      'posts.body > text > analysed',
    ]);
  });
});

describe('live statements', () => {
  test.each([
    [
      "CREATE INDEX search ON posts USING gin (to_tsvector('english', body))",
      ['index search posts.body'],
    ],
    ['CREATE INDEX plain ON posts (body)', []],
    [
      "ALTER TABLE posts ADD v tsvector GENERATED ALWAYS AS (to_tsvector('simple', body)) STORED",
      ['index posts.v posts.body'],
    ],
    [
      `CREATE TABLE pages (title text, v tsvector GENERATED ALWAYS AS (to_tsvector(title)) STORED);
       ALTER TABLE posts ADD v tsvector GENERATED ALWAYS AS (to_tsvector(body)) STORED`,
      ['index pages.v pages.title', 'index posts.v posts.body'],
    ],
    ['CREATE PUBLICATION feed FOR ALL TABLES', ['export feed posts.body* posts.id*']],
    ['CREATE PUBLICATION feed FOR TABLE posts (id)', ['export feed posts.id']],
    ['ALTER PUBLICATION feed ADD TABLE posts; ALTER PUBLICATION feed DROP TABLE posts', []],
    ["CREATE POLICY mine ON posts USING (body <> '')", ['function mine (posts.body)']],
    ["CREATE POLICY mine ON posts USING (body <> ''); DROP POLICY mine ON posts", []],
    [
      "CREATE FUNCTION f(int) RETURNS text AS 'SELECT body FROM posts' LANGUAGE sql",
      ['function f posts.body'],
    ],
    [
      "CREATE FUNCTION f(int) RETURNS text AS 'SELECT body FROM posts' LANGUAGE sql; DROP FUNCTION f(integer)",
      [],
    ],
    ['CREATE TABLE log (line text); INSERT INTO log SELECT body FROM posts', ['copy  posts.body']],
    ['UPDATE posts SET body = trim(body)', []],
    [
      'CREATE TABLE next (body text); INSERT INTO next SELECT body FROM posts; DROP TABLE posts; ALTER TABLE next RENAME TO posts',
      [],
    ],
  ])('%s', async (migration, expected) => {
    expect(await statementsAfter(migration)).toEqual(expected);
  });

  test('include what a trigger copies from its row', async () => {
    const { statements } = await databasesOf({
      'schema.sql': `${POSTS} CREATE TABLE log (line text);
        CREATE FUNCTION audit() RETURNS trigger LANGUAGE plpgsql AS $$
          BEGIN INSERT INTO log VALUES (NEW.body); RETURN NEW; END $$;
        CREATE TRIGGER audited AFTER INSERT ON posts FOR EACH ROW EXECUTE FUNCTION audit();`,
    });
    const ofTrigger = statements.filter(({ name }) => name === 'audited');
    expect(ofTrigger.flatMap(({ query }) => printWrites(query))).toEqual(['log.line = posts.body']);
    expect(readsOf(ofTrigger.at(-1).query)).toEqual(['posts.body']);
  });
});

test('an ORM enriches a migrated table, and its names then work in queries', async () => {
  const catalogue = await catalogueOf(
    "CREATE TABLE blog_posts (id int, body_text text DEFAULT 'x')",
  );
  const table = catalogue.define({
    name: 'blog_posts',
    alias: 'Post',
    language: 'drizzle',
    at: AT,
    columns: [{ name: 'body_text', alias: 'content', isTagged: true }],
  });
  expect(catalogue.tables()).toEqual([table]);
  expect(table.columns[1]).toMatchObject({ type: 'text', defaultValue: 'x', isTagged: true });
  expect(readsOf(queryOf(catalogue, 'SELECT "Post"."content" FROM "Post"'))).toEqual([
    'blog_posts.body_text',
  ]);
});
