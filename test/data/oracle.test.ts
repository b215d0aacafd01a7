import { expect, test } from 'vitest';
import { randomFrom } from '../schema/random.js';
import { catalogueOf, nameOf } from '../schema/support.js';
import { drizzleSubject } from './oracle/drizzle.js';
import { knexSubject } from './oracle/knex.js';
import { kyselySubject } from './oracle/kysely.js';
import { ALL_COLUMNS, DDL } from './oracle/shop.js';
import { usesByLine } from './support.js';

const RUNS = Number(process.env.TRUSTLINT_ORACLE_RUNS ?? 150);

/** Builds each query with the real library, which only prints SQL and has no connection. */
function emittedSql(subject, builders) {
  const body = `${subject.setUp.join('\n')}\nreturn [${builders.join(',\n')}];`;
  const build = new Function('input', ...Object.keys(subject.scope), body);
  return build('given', ...Object.values(subject.scope)).map(subject.toSql);
}

function usesOfSql(catalogue, text) {
  const [query] = catalogue.sql(text, (placeholder) => [placeholder]);
  expect(query.gap, text).toBeUndefined();
  const read = (filterOnly) =>
    query.reads
      .filter((each) => each.filterOnly === filterOnly)
      .map(({ column }) => nameOf(column));
  // Drizzle lists every column of an insert, with `default` for those that it was not given.
  const given = query.writes.filter(({ value }) => value.params.length + value.origins.length > 0);
  return {
    returns: read(false).sort(),
    filters: read(true).sort(),
    writes: given.map(({ column }) => nameOf(column)).sort(),
    possible: [],
  };
}

test.for([
  ['Drizzle', drizzleSubject],
  ['Kysely', kyselySubject],
  ['Knex', knexSubject],
])(
  '%s: the columns of a builder are those of the SQL that it emits',
  { timeout: 0 },
  async ([, subject]) => {
    const builders = new Set();
    for (let seed = 1; builders.size < RUNS; seed++) {
      builders.add(subject.generate(randomFrom(seed)));
    }
    const codes = [...builders];

    const head = [...subject.imports, ...subject.setUp];
    const functions = codes.map(
      (code, index) => `export const q${index} = (input) => ${subject.run(code)};`,
    );
    const files = { 'schema.sql': DDL, 'queries.ts': [...head, ...functions].join('\n') };
    const found = await usesByLine(files, 'queries.ts', ALL_COLUMNS);
    const catalogue = await catalogueOf(DDL);

    const disagreements = emittedSql(subject, codes).flatMap((sql, index) => {
      const code = codes[index];
      const ignored = subject.comparesFilters(code) ? {} : { filters: [] };
      const actual = { ...found(head.length + index + 1), ...ignored };
      const expected = { ...usesOfSql(catalogue, sql), ...ignored };
      return JSON.stringify(actual) === JSON.stringify(expected)
        ? []
        : [{ code, sql, actual, expected }];
    });
    expect(disagreements.slice(0, 5), `${disagreements.length} of ${RUNS} differ`).toEqual([]);
  },
);
