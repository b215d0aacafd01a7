import type { Tag, Type } from '../../lower/ir.js';
import type { Site, SourceFile } from '../../values/site.js';
import type { Implementer } from './implementers.js';

/** What a declared type tells the analysis. Most types tell it nothing, and have no meaning. */
export interface Meaning {
  /** What a value of this type is taken to be, when nothing else is known of it. */
  seeds?: Seed[];
  /** Tags, which hold whatever else is known. */
  tags?: { tags: Tag[]; site: Site; name: string }[];
  fields?: Map<string, Meaning>;
  element?: Meaning;
  awaited?: Meaning;
  called?: Meaning;
  isMap?: boolean;
}

export type Seed =
  | { kind: 'library'; specifier: string; path: string[]; args: Implementer[]; isResult: boolean }
  /** The `string` of `string | Untrusted`. */
  | { kind: 'text' }
  | { kind: 'wrapper'; own?: { file: SourceFile; class: number } }
  | ({ kind: 'implementer' } & Implementer)
  | { kind: 'variable'; file: SourceFile; path: string[]; use: 'value' | 'result' | 'schema' };

export function seedsOf(implementers: Implementer[]): Meaning | undefined {
  return implementers.length > 0
    ? { seeds: implementers.map((it) => ({ kind: 'implementer', ...it })) }
    : undefined;
}

export function wrap(
  key: 'element' | 'awaited' | 'called',
  inner: Meaning | undefined,
): Meaning | undefined {
  return inner && { [key]: inner };
}

export function fieldsOf(entries: [string, Meaning | undefined][]): Meaning | undefined {
  const meant = entries.filter((entry): entry is [string, Meaning] => entry[1] !== undefined);
  return meant.length > 0 ? { fields: new Map(meant) } : undefined;
}

/** `Pick`, `Omit` and `Awaited`. */
export function applyUtility(
  meaning: Meaning | undefined,
  utility: string,
  keys: Type | undefined,
): Meaning | undefined {
  if (utility === 'Awaited') return meaning?.awaited ?? meaning;
  if (!meaning?.fields || (utility !== 'Pick' && utility !== 'Omit')) return meaning;
  const names = (keys?.kind === 'union' ? keys.types : [keys]).map((key) =>
    key?.kind === 'literal' ? key.value : '',
  );
  const fields = [...meaning.fields].filter(
    ([name]) => names.includes(name) === (utility === 'Pick'),
  );
  return { ...meaning, fields: new Map(fields) };
}

export function merge(meanings: (Meaning | undefined)[]): Meaning | undefined {
  const all = meanings.filter((meaning) => meaning !== undefined);
  if (all.length < 2) return all[0];
  const names = new Set(all.flatMap(({ fields }) => [...(fields?.keys() ?? [])]));
  return {
    seeds: all.flatMap(({ seeds }) => seeds ?? []),
    tags: all.flatMap(({ tags }) => tags ?? []),
    fields: fieldsOf(
      [...names].map((name) => [name, merge(all.map(({ fields }) => fields?.get(name)))]),
    )?.fields,
    element: merge(all.map(({ element }) => element)),
    awaited: merge(all.map(({ awaited }) => awaited)),
    called: merge(all.map(({ called }) => called)),
    isMap: all.some(({ isMap }) => isMap),
  };
}
