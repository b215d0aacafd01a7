import { HOLE, type Table } from '../../../schema/model.js';

export function quote(name: string): string {
  if (name.includes(HOLE)) return HOLE;
  return name === '*' ? name : `"${name.replaceAll('"', '""')}"`;
}

/** `schema.table` or `table.column`. */
export function quotePath(path: string): string {
  return path.split('.').map(quote).join('.');
}

export function literal(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

export function aliased(expression: string, alias: string | undefined): string {
  return alias === undefined || alias.includes(HOLE)
    ? expression
    : `${expression} AS ${quote(alias)}`;
}

export function tableAs(table: Table, alias: string): string {
  return aliased(quotePath(table.name), alias);
}

/** Takes `name as alias` apart. */
export function splitAlias(text: string): [name: string, alias?: string] {
  const [name = '', alias] = text.trim().split(/\s+as\s+/i);
  return [name, alias];
}

export function allOf(conditions: string[]): string {
  return combine(conditions, 'AND');
}

export function anyOf(conditions: string[]): string {
  return combine(conditions, 'OR');
}

export function not(condition: string): string {
  return condition && `NOT (${condition})`;
}

/** An expression that is made from any of these. */
export function oneOf(expressions: string[]): string {
  return expressions.length > 1 ? `COALESCE(${expressions.join(', ')})` : (expressions[0] ?? HOLE);
}

const OPERATORS = new Map([
  ['==', '='],
  ['is', '='],
  ['is not', '!='],
  ['<=>', '='],
  ['is not distinct from', '='],
  ['is distinct from', '!='],
]);
const PLAIN_OPERATORS = /^(?:=|!=|<>|<=?|>=?|(?:not )?i?like)$/;

/** An operator that says nothing of order or equality is printed as one that only reads. */
export function compare(left: string, spelling: string, right: string): string {
  const lowered = spelling.toLowerCase();
  const operator = OPERATORS.get(lowered) ?? lowered;
  if (right === 'NULL') return `${left} IS ${operator === '=' ? '' : 'NOT '}NULL`;
  if (operator === 'in' || operator === 'not in') {
    return `${left} ${operator} ${/^\(\s*(?:select|with)\b/i.test(right) ? right : `(${right})`}`;
  }
  return `${left} ${PLAIN_OPERATORS.test(operator) ? operator : '@@'} ${right}`;
}

export function between(operand: string, low: string, high: string): string {
  return allOf([compare(operand, '>=', low), compare(operand, '<=', high)]);
}

export function toSnakeCase(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_').toLowerCase();
}

export function toCamelCase(name: string): string {
  return name.replace(/(?<=[^_])_+(\w)/g, (_, letter: string) => letter.toUpperCase());
}

export function toPlural(noun: string): string {
  return noun.endsWith('s') ? noun : `${noun.replace(/(?<![aeiou])y$/, 'ie')}s`;
}

/** An empty string stands for no condition. */
function combine(conditions: string[], operator: string): string {
  const given = conditions.filter(Boolean);
  return given.length > 1 ? `(${given.join(`) ${operator} (`)})` : (given[0] ?? '');
}
