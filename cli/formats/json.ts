import type { Format } from './format.js';
import { visible } from './text.js';

export function json(value: unknown): string {
  // JSON.stringify leaves these raw, and some terminals obey them.
  const text = JSON.stringify(value, null, 2).replace(/[\x7f-\x9f]/g, visible);
  return `${text}\n`;
}

/** One part of the report, with what was and was not covered. */
export function jsonPart(part: 'columns' | 'authorisers'): Format {
  return ({ version, gaps, failures, coverage, ...report }) =>
    json({ version, [part]: report[part], gaps, failures, coverage });
}
