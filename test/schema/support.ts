import { loadProject } from '../../analyzers/project/load.js';
import { loadDatabases } from '../../analyzers/schema/databases.js';
import { flatten } from '../../analyzers/schema/lineage/shapes.js';

export function projectOf(files) {
  const source = { list: () => Object.keys(files), read: (file) => files[file] };
  return loadProject({ root: '/project', source });
}

export async function databasesOf(files) {
  return loadDatabases(await projectOf(files));
}

export async function catalogueOf(...migrations) {
  const files = migrations.map((sql, index) => [`migrations/${index + 1}.sql`, sql]);
  return (await databasesOf(Object.fromEntries(files))).all[0];
}

/** The last query of a text, with each placeholder bound to its own number or name. */
export function queryOf(catalogue, text) {
  return catalogue.sql(text, (placeholder) => [placeholder]).at(-1);
}

export function nameOf(column) {
  return `${column.table.name}.${column.name}`;
}

/** `*` marks an implicit read, `?` a possible one, and parentheses one that only filters. */
export function readsOf({ reads }) {
  const print = ({ column, implicit, filterOnly, certainty, via }) => {
    const marks = `${implicit ? '*' : ''}${certainty === 'possible' ? '?' : ''}`;
    const text = [nameOf(column) + marks, ...via].join(' > ');
    return filterOnly ? `(${text})` : text;
  };
  return reads.map(print).sort();
}

/** `#` marks a measure of a column, and `$` a placeholder. */
export function printOperand({ origins, params, literal, isCaller }) {
  if (literal !== undefined) return JSON.stringify(literal);
  return [
    ...origins.map(({ column, carries }) => (carries === 'measure' ? '#' : '') + nameOf(column)),
    ...params.map((param) => `$${param}`),
    ...(isCaller ? ['caller'] : []),
  ].join(' ');
}

export function printShape(shape) {
  if (shape.kind === 'cell') return printOperand(shape.value);
  if (shape.kind === 'list') return [printShape(shape.element)];
  return Object.fromEntries([...shape.fields].map(([name, field]) => [name, printShape(field)]));
}

export function printConditions(conditions) {
  return conditions.map((condition) =>
    condition.kind === 'any'
      ? condition.alternatives.map((one) => printConditions(one).join(' and ')).join(' or ')
      : [printOperand(condition.left), condition.operator, printOperand(condition.right)].join(' '),
  );
}

export function printWrites({ writes }) {
  return writes.map(({ column, value, change }) =>
    [nameOf(column), change ?? '=', printOperand(value)].join(' '),
  );
}

/** The columns whose text is in a shape. */
export function carriedBy(shape) {
  const origins = flatten(shape).origins.filter(({ carries }) => carries === 'value');
  return origins.map(({ column }) => nameOf(column)).sort();
}
