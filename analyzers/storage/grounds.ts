import type { Columns } from '../flow/program/columns.js';
import type { CallGraph } from '../graph/call-graph.js';
import type { Column } from '../schema/model.js';
import { isUntrusted } from '../values/labels.js';
import type { Site } from '../values/site.js';
import { type Store, textsOf } from './stores.js';

/** The inferred columns that get text from more than each other, with a query that stores it. */
export function groundsOfColumns(
  graph: CallGraph,
  stores: readonly Store[],
  { inferred }: Columns,
): Map<Column, Site> {
  const grounds = new Map<Column, Site>();
  const isGrounded = (column: Column | undefined): boolean =>
    !column || grounds.has(column) || !inferred.has(column);
  let known: number;
  do {
    known = grounds.size;
    for (const store of stores) {
      const { write, occurrence } = store;
      if (isGrounded(write.column)) continue;
      const texts = graph.textsIn(occurrence.frame, textsOf(store)).filter(isUntrusted);
      if (texts.some(({ source }) => isGrounded(source.column))) {
        grounds.set(write.column, occurrence.effect.site);
      }
    }
  } while (grounds.size > known);
  return grounds;
}
