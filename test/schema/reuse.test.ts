import { describe, expect, test, vi } from 'vitest';
import { liveStatements } from '../../analyzers/schema/ddl/live-statements.js';
import { HOLE } from '../../analyzers/schema/model.js';
import {
  catalogueOf,
  printConditions,
  printShape,
  printWrites,
  queryOf,
  readsOf,
} from './support.js';

const AT = { file: 'schema.ts', line: 1, column: 1, endLine: 1, endColumn: 1 };
const SCHEMA = `
  CREATE TABLE orders (id int PRIMARY KEY, notes text);
  CREATE TABLE items (id int, name text);
  CREATE FUNCTION annotate(which int, words text) RETURNS text LANGUAGE sql
    AS $$ UPDATE orders SET notes = words WHERE id = which RETURNING notes $$;
  CREATE FUNCTION all_events() RETURNS SETOF record LANGUAGE sql AS $$ SELECT * FROM events $$;`;

/** `runs` is called each time that the body of `annotate` is walked. */
async function watched() {
  const catalogue = await catalogueOf(SCHEMA);
  return { catalogue, runs: vi.spyOn(catalogue.objects.routinesNamed('annotate')[0], 'steps') };
}

describe('a routine', () => {
  test.each([
    ['by name', (catalogue, bind) => catalogue.call('annotate', bind)],
    ['from SQL', (catalogue, bind) => catalogue.sql('SELECT annotate(:which, :words)', bind)],
  ])('that is called %s is walked once, and each call has its own values', async (_, call) => {
    const { catalogue, runs } = await watched();
    for (const caller of ['a', 'b']) {
      const [write, result] = call(catalogue, (name) => [`${caller}.${name}`]);
      expect(printWrites(write)).toEqual([`orders.notes = $${caller}.words`]);
      expect(printConditions(write.conditions)).toEqual([`orders.id = $${caller}.which`]);
      expect(JSON.stringify(printShape(result.row))).toContain(`$${caller}.words`);
    }
    expect(runs).toHaveBeenCalledTimes(1);
  });

  test('is walked again only when the schema changes in a way that it could see', async () => {
    const { catalogue, runs } = await watched();
    liveStatements(catalogue);
    queryOf(catalogue, 'SELECT kind FROM events');
    const reader = liveStatements(catalogue).find(({ name }) => name === 'all_events');
    expect(readsOf(reader.query)).toEqual(['events.kind*']);
    expect(runs).toHaveBeenCalledTimes(1);
    catalogue.execute('ALTER TABLE orders ADD COLUMN total int', AT);
    liveStatements(catalogue);
    expect(runs).toHaveBeenCalledTimes(2);
  });
});

describe('a text that is run again', () => {
  test('has a condition only when its placeholder holds something', async () => {
    const catalogue = await catalogueOf(SCHEMA);
    const conditionsWith = (values) =>
      printConditions(catalogue.sql('SELECT 1 WHERE $1 > 0', () => values)[0].conditions);
    expect([[], ['a'], []].map(conditionsWith)).toEqual([[], ['$a > 0'], []]);
  });

  test.each(['events', `"ev${HOLE}"`])(
    'sees what other queries have shown of %j',
    async (table) => {
      const catalogue = await catalogueOf(SCHEMA);
      const count = () => queryOf(catalogue, `SELECT * FROM ${table}`).reads.length;
      expect([count(), count()]).toEqual([0, 0]);
      queryOf(catalogue, 'SELECT kind FROM events');
      expect(count()).toBe(1);
    },
  );
});

test('tables whose names are not known give one field for each name', async () => {
  const catalogue = await catalogueOf(SCHEMA);
  const joined = queryOf(catalogue, `SELECT * FROM ${HOLE} a, ${HOLE} b`);
  expect(printShape(joined.row)).toEqual({
    id: 'orders.id items.id',
    notes: 'orders.notes',
    name: 'items.name',
  });
  const alone = queryOf(catalogue, `SELECT * FROM ${HOLE}`);
  expect(joined.row.fields.get('id')).toBe(alone.row.fields.get('id'));
});
