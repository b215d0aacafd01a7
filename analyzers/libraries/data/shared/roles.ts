import type { RowsTemplate } from '../../data-layer.js';
import type { CallbackRole, Role, Selector } from '../../library.js';

/** Runs a callback with a handle that does what the receiver does. */
export function transaction(at: Selector = '0'): CallbackRole {
  return { is: 'callback', at, params: ['=this'], result: '$returned' };
}

export const PLAIN: Role = { is: 'value', result: '$plain' };

/** The names under which drivers say how many rows a write has changed. */
export const ROW_COUNTS = {
  rowCount: '$count',
  rowsAffected: '$count',
  affectedRows: '$count',
  affected: '$count',
  changes: '$count',
  count: '$count',
} satisfies RowsTemplate;

export const ROWS_AND_COUNTS = { rows: '$rows', ...ROW_COUNTS } satisfies RowsTemplate;

/** Drivers give an array of rows, or an object that holds one. */
export const RAW_RESULT = {
  ...ROWS_AND_COUNTS,
  '[]': '$row',
  length: '$count',
} satisfies RowsTemplate;
