import { flatMap } from '../../collections.js';
import type { Query } from '../model.js';
import type { Tables } from '../tables.js';

export interface Lasting<Param> {
  queries: Query<Param>[];
  /** False once a change to the schema could make them come out differently. */
  isCurrent: () => boolean;
}

/** Queries keep adding to open tables, which only matters to those that touch the same ones. */
export function lasting<Param>(schema: Tables, analyse: () => Query<Param>[]): Lasting<Param> {
  const before = schema.revision;
  const queries = analyse();
  if (schema.revision !== before) return { queries, isCurrent: () => false };
  // What could not be resolved may be about any table.
  if (queries.some(({ gap }) => gap !== undefined)) {
    return { queries, isCurrent: () => schema.revision === before };
  }
  const open = [...new Set(flatMap(queries, ({ tables }) => tables.filter((it) => it.isOpen)))];
  const definitions = (): number => schema.revision - schema.guesses;
  const guessed = (): number => open.reduce((sum, { columns }) => sum + columns.length, 0);
  const [defined, known] = [definitions(), guessed()];
  return { queries, isCurrent: () => definitions() === defined && guessed() === known };
}
