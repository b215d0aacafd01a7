import type { Location } from '../analyzers/location.js';
import type { ColumnReport, Finding } from '../analyzers/report.js';

/** The location alone, of something that has more fields. */
export function locationOf({ file, line, column, endLine, endColumn }: Location): Location {
  return { file, line, column, endLine, endColumn };
}

export function columnName({ table, column }: ColumnReport): string {
  return `${table}.${column}`;
}

/** A finding's message without the fix that ends it. */
export function problemOf({ message, fix }: Finding): string {
  return message.slice(0, message.length - fix.length).trimEnd();
}
