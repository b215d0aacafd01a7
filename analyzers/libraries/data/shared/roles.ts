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

/** A row whose cells are grouped by table, under names that are not followed. */
export const NESTED_ROW = { '[]': '$row' } satisfies RowsTemplate;

/** What a driver gives when it is not known which. MySQL's give the rows and then their fields. */
export function rawResult(isMysql: boolean): RowsTemplate {
  return isMysql ? ['$rows', '$plain'] : RAW_RESULT;
}

/** Other drivers give an array of rows, or an object that holds one. */
const RAW_RESULT = {
  ...ROWS_AND_COUNTS,
  '[]': '$row',
  length: '$count',
} satisfies RowsTemplate;
