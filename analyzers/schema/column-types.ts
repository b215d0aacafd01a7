import type { ColumnType } from './model.js';

const TYPES: [ColumnType, RegExp][] = [
  ['uuid', /^uuid$/],
  ['json', /^(?:jsonb?|hstore)$/],
  ['boolean', /^(?:bool(?:ean)?|bit)$/],
  ['date', /^(?:date(?:time)?|time(?:stamp)?(?:tz)?|interval|year)$/],
  ['binary', /^(?:bytea|bytes|(?:tiny|medium|long)?blob|(?:var)?binary)$/],
  [
    'number',
    /^(?:(?:tiny|small|medium|big)?(?:int(?:eger)?|serial)\d?|numeric|decimal|real|float\d?|double|money|(?:un)?signed|number|(?:half)?vec(?:tor)?)$/,
  ],
  [
    'text',
    /^(?:(?:tiny|medium|long|ci)?text|n?(?:var|bp)?char(?:acter)?|string|clob|xml|name|tsvector)$/,
  ],
];

/** The kind of a built-in type of any dialect, or of a Prisma scalar. */
export function builtInType(name: string): ColumnType {
  return TYPES.find(([, pattern]) => pattern.test(name.toLowerCase()))?.[0] ?? 'unknown';
}

export function canHoldText(type: ColumnType): boolean {
  return type === 'text' || type === 'json' || type === 'unknown';
}
