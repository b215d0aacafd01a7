import { groupBy } from '../../collections.js';
import { memoise } from '../../memoise.js';
import { HOLE } from '../model.js';
import { withoutDefaultSchema } from '../names.js';
import type { Tables } from '../tables.js';
import { concatRows, type Rows, rowsOf, tableRows } from './rows.js';
import { asPossible, either } from './shapes.js';

const merged = new WeakMap<Tables, { revision: number; rowsOf: (name: string) => Rows<never> }>();

/** The rows of a table whose name has holes. They may span the schema, so queries share them. */
export function rowsOfAnyMatch(tables: Tables, name: string): Rows<never> {
  const { revision } = tables;
  let known = merged.get(tables);
  if (known?.revision !== revision) {
    known = { revision, rowsOf: memoise((pattern: string) => mergeMatches(tables, pattern)) };
    merged.set(tables, known);
  }
  return known.rowsOf(name);
}

/** Columns that go by the same names become one field. */
function mergeMatches(tables: Tables, pattern: string): Rows<never> {
  const pieces = withoutDefaultSchema(pattern).split(HOLE);
  const matches = tables
    .tables()
    .filter(({ kind, name }) => kind === 'table' && pieces.every((piece) => name.includes(piece)));
  const { fields } = concatRows(matches.map((table) => tableRows<never>(table)));
  const namesakes = groupBy(fields, ({ name, spelling, aliases }) =>
    [name, spelling, ...aliases].join(),
  );
  return rowsOf(
    [...namesakes.values()].map((group) => {
      const [{ name, aliases, spelling }] = group;
      return {
        name,
        aliases,
        spelling,
        shape: asPossible(either(group.map(({ shape }) => shape))),
      };
    }),
  );
}
