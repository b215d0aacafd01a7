import { HOLE } from '../model.js';
import { blank } from './mask.js';

const DEFINITION = /\{%-?\s*(?:(macro|test)\b|(set)\s+\w+\s*-?%\})[^]*?\{%-?\s*end\1\2\s*-?%\}/g;
const TAG = /\{#[^]*?#\}|\{%[^]*?%\}|\{\{[^]*?\}\}/g;
const REFERENCE = /\b(ref|source)\s*\(\s*(?:['"][^'"]*['"]\s*,\s*)?['"]([^'"]+)['"]/g;

export function isJinja(text: string): boolean {
  return /\{\{-?\s*(?:ref|source|config)\s*\(|\{%-?\s*(?:if|for|set|macro|snapshot|test)\b/.test(
    text,
  );
}

/** The models, or the source tables, that a dbt model selects from. */
export function referencesOf(text: string, wanted: 'ref' | 'source' = 'ref'): string[] {
  return [...text.matchAll(REFERENCE)].flatMap(([, kind, name]) =>
    kind === wanted && name ? [name] : [],
  );
}

/** Puts tables in place of `ref` and `source`, and holes in place of other expressions. */
export function renderJinja(text: string, tableOfModel: (model: string) => string): string {
  return text.replace(DEFINITION, blank).replace(TAG, (tag) => {
    if (!tag.startsWith('{{') || /^\{\{-?\s*config\s*\(/.test(tag)) return blank(tag);
    const [reference] = tag.matchAll(REFERENCE);
    const [, kind, name = ''] = reference ?? [];
    const isWhole = /^\{\{-?\s*(?:ref|source)\b/.test(tag);
    const table = kind === 'ref' ? tableOfModel(name) : name;
    const sql = isWhole && reference ? table : HOLE;
    return sql.length > tag.length
      ? HOLE + blank(tag.slice(1))
      : sql + blank(tag.slice(sql.length));
  });
}
