import type { Catalogue } from '../../../schema/catalogue.js';
import type { Column } from '../../../schema/model.js';
import { toCamelCase, toSnakeCase } from '../shared/syntax.js';

/** Before 1.0 the client says how unnamed columns are spelt, before or after they are declared. */
interface Pending {
  casing?: string;
  columns: Column[];
}

const pendingByCatalogue = new WeakMap<Catalogue, Pending>();

export function applyCasing(name: string, casing: string | undefined): string {
  if (casing === undefined) return name;
  return casing.startsWith('snake') ? toSnakeCase(name) : toCamelCase(name);
}

export function spellByClient(catalogue: Catalogue, added: Partial<Pending>): void {
  const known = pendingByCatalogue.get(catalogue);
  const casing = added.casing ?? known?.casing;
  const columns = [...(known?.columns ?? []), ...(added.columns ?? [])];
  pendingByCatalogue.set(catalogue, { casing, columns: casing === undefined ? columns : [] });
  for (const column of columns) {
    const name = applyCasing(column.name, casing);
    if (name === column.name) continue;
    column.aliases.unshift(column.name);
    column.name = name;
    catalogue.revision++;
  }
}
