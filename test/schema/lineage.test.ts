import { beforeAll, describe, expect, test } from 'vitest';
import { HOLE } from '../../analyzers/schema/model.js';
import {
  carriedBy,
  catalogueOf,
  printConditions,
  printShape,
  printWrites,
  queryOf,
  readsOf,
} from './support.js';

const SCHEMA = `
  CREATE TABLE orders (id int PRIMARY KEY, user_id int, total int, notes text);
  CREATE TABLE items (id int, order_id int REFERENCES orders, name text);
  CREATE VIEW large AS SELECT id, notes AS remarks FROM orders WHERE total > 100;
  CREATE VIEW brief AS SELECT id, left(remarks, 20) AS headline FROM large;`;

let catalogue;
beforeAll(async () => {
  catalogue = await catalogueOf(SCHEMA);
});
const query = (text) => queryOf(catalogue, text.replaceAll('…', HOLE));

describe('reads', () => {
  test.each([
    ['SELECT * FROM items', ['items.id*', 'items.name*', 'items.order_id*']],
    ['SELECT id FROM orders ORDER BY notes', ['(orders.notes)', 'orders.id']],
    ['SELECT length(notes) FROM orders', ['(orders.notes)']],
    ['SELECT id AS notes FROM orders ORDER BY notes', ['orders.id']],
    [
      'SELECT headline FROM brief',
      ['(orders.total* > large > brief)', 'orders.notes > large > brief'],
    ],
    ['SELECT id FROM large', ['(orders.total* > large)', 'orders.id > large']],
    ['SELECT name FROM items EXCEPT SELECT notes FROM orders', ['(orders.notes)', 'items.name']],
    ['COPY orders (notes) TO STDOUT', ['orders.notes']],
    ['UPDATE orders SET notes = $1', []],
    ["SELECT 'notes' /* notes */ FROM orders -- notes", []],
  ])('%s', (text, expected) => {
    expect(readsOf(query(text))).toEqual(expected);
  });
});

describe('results', () => {
  test('keep the spelling of an alias as well as its folded form', () => {
    expect(printShape(query('SELECT id AS orderId FROM orders').row)).toEqual({
      orderId: 'orders.id',
      orderid: 'orders.id',
    });
  });

  test('keep the fields of JSON apart', () => {
    const { row } = query(`
      SELECT coalesce(json_agg(json_build_object('n', i.name, 'size', length(o.notes))), '[]') AS lines
      FROM orders o JOIN items i ON i.order_id = o.id`);
    expect(printShape(row)).toEqual({ lines: [{ n: 'items.name', size: '#orders.notes' }] });
  });

  test('hold what a write has just stored', () => {
    const { row } = query('INSERT INTO orders (user_id) VALUES ($1) RETURNING id, user_id');
    expect(printShape(row)).toEqual({ id: 'orders.id', user_id: 'orders.user_id $0' });
  });

  test('mark aggregates', () => {
    const { row } = query('SELECT coalesce(sum(total), 0) AS spent FROM orders');
    expect(row.fields.get('spent').value.isAggregate).toBe(true);
  });
});

describe('conditions', () => {
  test.each([
    ['$1 >= total AND id = ?2', ['orders.total <= $0', 'orders.id = $1']],
    [
      'id = :id AND user_id = @user AND total = $sum',
      ['orders.id = $id', 'orders.user_id = $user', 'orders.total = $sum'],
    ],
    ['id = $1 OR user_id = $2', ['orders.id = $0 or orders.user_id = $1']],
    ['NOT (id = $1 OR total > 0)', ['orders.id != $0', 'orders.total <= 0']],
    ["notes IN ('a', 'b')", ['orders.notes = "a" or orders.notes = "b"']],
    ["notes NOT IN ('a', 'b')", ['orders.notes != "a"', 'orders.notes != "b"']],
    ['id = ANY($1)', ['orders.id in $0']],
    ['id <> ALL($1)', ['orders.id != $0']],
    ['notes IS NULL', ['orders.notes = null']],
    ['total BETWEEN 1 AND $1', ['orders.total >= 1', 'orders.total <= $0']],
    ['user_id = (SELECT auth.uid())', ['orders.user_id = caller']],
    [
      'id IN (SELECT order_id FROM items WHERE name = $1)',
      ['orders.id in items.order_id', 'items.name = $0'],
    ],
    ['EXISTS (SELECT 1 FROM items WHERE order_id = orders.id)', ['items.order_id = orders.id']],
    ['NOT EXISTS (SELECT 1 FROM items WHERE order_id = $1)', ['items.order_id other ']],
    ["notes::jsonb ? 'key' AND id = ?", ['orders.notes other "key"', 'orders.id = $0']],
  ])('WHERE %s', (where, expected) => {
    expect(printConditions(query(`SELECT 1 FROM orders WHERE ${where}`).conditions)).toEqual(
      expected,
    );
  });

  test('come from inner joins, and not from outer ones', () => {
    const join = (kind) =>
      query(`SELECT 1 FROM items ${kind} JOIN orders ON user_id = $1`).conditions;
    expect(printConditions(join('INNER'))).toEqual(['orders.user_id = $0']);
    expect(join('LEFT')).toEqual([]);
  });

  test('come through views', () => {
    expect(printConditions(query('SELECT 1 FROM brief').conditions)).toEqual([
      'orders.total > 100',
    ]);
  });

  test('hold on a column that the schema lacks, which a star still leaves out', () => {
    const { conditions, row } = query('SELECT * FROM items WHERE tenant_id = $1');
    expect(printConditions(conditions)).toEqual(['items.tenant_id = $0']);
    expect([...row.fields.keys()]).toEqual(['id', 'order_id', 'name']);
  });
});

describe('aliases', () => {
  /** Whether the conditions on `$1` and `$2` are about the same use of their table. */
  const areOneRow = async (text) => {
    const { conditions } = queryOf(await catalogueOf(SCHEMA), text);
    const [first, second] = [0, 1].map(
      (param) => conditions.find(({ right }) => right.params.includes(param)).left.origins[0].alias,
    );
    return first !== undefined && first === second;
  };

  test.each([
    'SELECT 1 FROM orders o WHERE o.id = $1 AND user_id = $2',
    'SELECT 1 FROM orders o WHERE o.id = $1 AND undeclared = $2',
    'SELECT 1 FROM unseen u WHERE u.id = $1 AND user_id = $2',
    'SELECT 1 FROM large WHERE id = $1 AND remarks = $2',
    'SELECT 1 WHERE $1 IN (SELECT id FROM orders WHERE user_id = $2)',
    'WITH own AS (SELECT * FROM orders WHERE user_id = $2) SELECT 1 FROM own WHERE id = $1',
    'SELECT 1 FROM (SELECT * FROM orders WHERE user_id = $2) own WHERE id = $1',
  ])('are the same in %s', async (text) => expect(await areOneRow(text)).toBe(true));

  test.each([
    'SELECT 1 FROM orders a, orders b WHERE a.id = $1 AND b.user_id = $2',
    'SELECT 1 FROM unmet a, unmet b WHERE a.id = $1 AND b.user_id = $2',
    'SELECT 1 FROM large a, large b WHERE a.id = $1 AND b.remarks = $2',
    'WITH o AS (SELECT * FROM orders) SELECT 1 FROM o a, o b WHERE a.id = $1 AND b.user_id = $2',
    'SELECT 1 FROM orders WHERE id = $1 AND EXISTS (SELECT 1 FROM orders WHERE user_id = $2)',
    'SELECT 1 FROM orders a, orders b WHERE coalesce(a.id, b.id) = $1 AND a.user_id = $2',
  ])('differ in %s', async (text) => expect(await areOneRow(text)).toBe(false));

  test.each([
    ['a', true],
    ['b', undefined],
  ])('decide whose text a CASE on the label of %s clears', async (alias, isTrusted) => {
    const posts = await catalogueOf('CREATE TABLE posts (body text, body_trust text)');
    const cell = `CASE WHEN ${alias}.body_trust = 'staff' THEN a.body END`;
    const { row } = queryOf(posts, `SELECT ${cell} AS body FROM posts a, posts b`);
    expect(row.fields.get('body').value.origins[0].isTrusted).toBe(isTrusted);
  });
});

describe('writes', () => {
  test.each([
    [
      'INSERT INTO items VALUES (?, ?, ?)',
      'insert',
      ['items.id = $0', 'items.order_id = $1', 'items.name = $2'],
    ],
    ['INSERT INTO items (name) VALUES ($1), ($2)', 'insert', ['items.name = $0 $1']],
    ['INSERT INTO items (name) SELECT notes FROM orders', 'insert', ['items.name = orders.notes']],
    ['UPDATE orders SET total = total - $1', 'update', ['orders.total decrease #orders.total $0']],
    [
      'UPDATE orders SET (total, notes) = ($1, $2)',
      'update',
      ['orders.total = $0', 'orders.notes = $1'],
    ],
    ['UPDATE large SET remarks = $1', 'update', ['orders.notes = $0']],
    [
      'INSERT INTO items (name) VALUES ($1) ON CONFLICT (id) DO UPDATE SET name = items.name || excluded.name',
      'upsert',
      ['items.name = $0', 'items.name = items.name $0'],
    ],
    [
      'WITH done AS (UPDATE orders SET notes = $1 RETURNING id) SELECT id FROM done',
      'update',
      ['orders.notes = $0'],
    ],
    [
      'MERGE INTO items i USING orders o ON o.id = i.id WHEN NOT MATCHED THEN INSERT (name) VALUES (notes)',
      'upsert',
      ['items.name = orders.notes'],
    ],
  ])('%s', (text, operation, expected) => {
    expect(query(text).operation).toBe(operation);
    expect(printWrites(query(text))).toEqual(expected);
  });
});

describe('holes', () => {
  test.each([
    'SELECT id FROM orders WHERE …',
    'SELECT id FROM orders …',
    'SELECT id FROM orders…',
    'SELECT id FROM orders WHERE id = $1 … ORDER BY … … LIMIT …',
    'SELECT id FROM orders WHERE id IN … AND id … $2',
    "SELECT id FROM orders WHERE id IN (…) AND id = '…' AND id = $…",
    '… SELECT id FROM orders',
    'SELECT id FROM ….orders',
  ])('outside the result change nothing: %s', (text) => {
    expect(readsOf(query(text))).toEqual(['orders.id']);
    expect(query(text).gap).toBeUndefined();
  });

  test.each([
    'SELECT id, … FROM items',
    'SELECT id … FROM items',
    'SELECT id, lower(…) AS x FROM items',
    'SELECT id, items.… FROM items',
  ])('in the result may read any column: %s', (text) => {
    expect(readsOf(query(text))).toEqual(['items.id', 'items.name*?', 'items.order_id*?']);
    expect(query(text).gap).toMatch(/not known/);
  });

  test('in the name of a table may be any table that fits', () => {
    expect(readsOf(query('SELECT notes FROM …'))).toEqual(['orders.notes?']);
    expect(readsOf(query('SELECT id FROM …'))).toEqual(['items.id?', 'orders.id?']);
  });

  test('in a string leave it no literal', () => {
    const [{ right }] = query("SELECT 1 FROM orders WHERE notes = 'a…'").conditions;
    expect(right.literal).toBeUndefined();
  });

  test.each([
    ['UPDATE orders SET …, total = $1 WHERE id = $2', ['orders.total = $0'], [HOLE]],
    ['UPDATE orders SET … WHERE id = $2', [], [HOLE]],
    ['INSERT INTO orders (…) VALUES (…)', [], [HOLE]],
    ['INSERT INTO orders …', [], [HOLE]],
    ['INSERT INTO orders (id, …) VALUES ($1, $2)', ['orders.id = $0'], [1]],
    [
      'INSERT INTO orders (id, notes) VALUES …',
      [`orders.id = $${HOLE}`, `orders.notes = $${HOLE}`],
      [],
    ],
  ])('in a write: %s', (text, writes, opaque) => {
    expect(printWrites(query(text))).toEqual(writes);
    expect(query(text)).toMatchObject({ opaqueWrites: opaque, gap: undefined });
  });

  test('as the whole text are a gap', () => {
    expect(query('…').gap).toMatch(/not known/);
  });
});

test('a statement that will not parse is a possible reader, and costs no other', () => {
  const [broken, sound] = catalogue.sql(
    'SELECT notes FROM orders WHERE AND; SELECT name FROM items',
    () => [],
  );
  expect(broken.gap).toMatch(/does not parse/);
  expect(readsOf(broken)).toEqual(['orders.notes?']);
  expect(readsOf(sound)).toEqual(['items.name']);
});

describe('with no schema', () => {
  test('columns are learnt from queries, under any spelling', async () => {
    const open = await catalogueOf();
    queryOf(open, 'SELECT order_id FROM lines');
    const { row } = queryOf(open, 'SELECT "l"."orderId", l.* FROM "lines" "l"');
    expect(printShape(row)).toEqual({ orderId: 'lines.order_id', order_id: 'lines.order_id' });
    expect(row.open).toEqual([open.findTable('lines')]);
  });

  test('a bare name in a join may belong to either table', async () => {
    const open = await catalogueOf();
    const read = () => readsOf(queryOf(open, 'SELECT body FROM a CROSS JOIN b'));
    expect([read(), read()]).toEqual([
      ['a.body?', 'b.body?'],
      ['a.body?', 'b.body?'],
    ]);
  });
});

describe('SQL functions', () => {
  const FUNCTIONS = `
    CREATE FUNCTION notes_of(order_id int) RETURNS text LANGUAGE sql RETURN (SELECT notes FROM orders WHERE id = order_id);
    CREATE FUNCTION all_items() RETURNS SETOF items LANGUAGE sql BEGIN ATOMIC SELECT * FROM items; END;
    CREATE FUNCTION forever(x text) RETURNS text LANGUAGE sql AS 'SELECT forever($1)';
    CREATE FUNCTION scripted() RETURNS text LANGUAGE plv8 AS $$ return plv8.execute('x') $$;
    CREATE FUNCTION refund(p_order int, p_amount int) RETURNS json LANGUAGE plpgsql AS $$
    DECLARE found_order orders%ROWTYPE;
    BEGIN
      SELECT * INTO STRICT found_order FROM orders WHERE id = p_order;
      IF found_order.user_id <> auth.uid() THEN RAISE EXCEPTION 'not yours'; END IF;
      CASE WHEN p_amount > 0 THEN UPDATE orders SET total = total - p_amount WHERE id = p_order; ELSE NULL; END CASE;
      RETURN json_build_object('why', found_order.notes);
    END $$;`;
  let functions;
  beforeAll(async () => {
    functions = await catalogueOf(SCHEMA, FUNCTIONS);
  });

  test.each([
    ['SELECT notes_of(order_id => 1)', ['orders.notes']],
    ['SELECT name FROM all_items()', ['items.name']],
    ['SELECT forever(name) FROM items', ['items.name']],
    ['SELECT refund(1, 2)', ['orders.notes']],
  ])('pass on the lineage of their bodies: %s', (text, expected) => {
    expect(carriedBy(queryOf(functions, text).row)).toEqual(expected);
  });

  test('give their writes, under the checks that came before', () => {
    const [write, result] = functions.call('refund', (name) => [name]);
    expect(printWrites(write)).toEqual(['orders.total decrease #orders.total $p_amount']);
    expect(printConditions(write.conditions)).toEqual([
      'orders.id = $p_order',
      'orders.user_id = caller',
    ]);
    expect(printShape(result.row)).toEqual({ why: 'orders.notes' });
  });

  test.each(['missing', 'scripted'])('that cannot be seen are a gap: %s', (name) => {
    expect(functions.call(name, () => []).at(-1).gap).toBeDefined();
  });
});
