import { extended, flatMap } from '../../collections.js';
import type { Operand, Origin, Shape } from '../model.js';

export function cell<Param>(value: Partial<Operand<Param>> = {}): Shape<Param> {
  return { kind: 'cell', value: { origins: [], params: [], ...value } };
}

/** Everything that a shape holds, as one operand. */
export function flatten<Param>(shape: Shape<Param>): Operand<Param> {
  if (shape.kind === 'cell') return shape.value;
  return combine(shape.kind === 'list' ? [shape.element] : [...shape.fields.values()]);
}

/** What an expression holds when it is made from all of these. */
export function combine<Param>(shapes: readonly Shape<Param>[]): Operand<Param> {
  const operands = shapes.map(flatten);
  const result: Operand<Param> = {
    origins: distinctOrigins(flatMap(operands, ({ origins }) => origins)),
    params: [...new Set(flatMap(operands, ({ params }) => params))],
  };
  if (operands.some(({ isAggregate }) => isAggregate)) result.isAggregate = true;
  if (operands.some(({ isJoined }) => isJoined)) result.isJoined = true;
  if (operands.some(({ isCaller }) => isCaller)) result.isCaller = true;
  return result;
}

/** A number, flag or hash made from these. */
export function measure<Param>(shapes: readonly Shape<Param>[]): Shape<Param> {
  const operand = combine(shapes);
  return cell({ ...operand, origins: distinctOrigins(operand.origins.map(asMeasure)) });
}

export function asMeasure(origin: Origin): Origin {
  return { ...origin, carries: 'measure' };
}

/** A value that is one of these. Fields stay apart as long as the alternatives agree in shape. */
export function either<Param>(shapes: readonly Shape<Param>[]): Shape<Param> {
  const [first, ...others] = shapes;
  if (first && others.length === 0) return first;
  const filled = shapes.filter((shape) => !isEmpty(shape));
  const rows = filled.filter((shape) => shape.kind === 'row');
  const lists = filled.filter((shape) => shape.kind === 'list');
  if (lists.length > 0 && lists.length === filled.length) {
    return { kind: 'list', element: either(lists.map(({ element }) => element)) };
  }
  if (rows.length === 0 || rows.length < filled.length) return cell(combine(shapes));
  const names = new Set(flatMap(rows, ({ fields }) => [...fields.keys()]));
  const fieldOf = (name: string): Shape<Param> =>
    either(flatMap(rows, ({ fields }) => fields.get(name) ?? []));
  return {
    kind: 'row',
    fields: new Map([...names].map((name) => [name, fieldOf(name)])),
    open: [...new Set(flatMap(rows, ({ open }) => open))],
  };
}

export function mapOrigins<Param>(
  shape: Shape<Param>,
  change: (origin: Origin) => Origin,
): Shape<Param> {
  if (shape.kind === 'cell') {
    return cell({ ...shape.value, origins: distinctOrigins(shape.value.origins.map(change)) });
  }
  if (shape.kind === 'list') return { kind: 'list', element: mapOrigins(shape.element, change) };
  const fields = [...shape.fields].map(
    ([name, field]) => [name, mapOrigins(field, change)] as const,
  );
  return { ...shape, fields: new Map(fields) };
}

export function asPossible<Param>(shape: Shape<Param>): Shape<Param> {
  if (shape.kind === 'cell' && shape.value.origins.every(({ isPossible }) => isPossible)) {
    return shape;
  }
  return mapOrigins(shape, (origin) => extended(origin, { isPossible: true } as const));
}

export function elementOf<Param>(shape: Shape<Param>): Shape<Param> {
  return shape.kind === 'list' ? shape.element : shape;
}

function isEmpty(shape: Shape<unknown>): boolean {
  return shape.kind === 'cell' && shape.value.origins.length + shape.value.params.length === 0;
}

/** One origin for each column: a certain one before a possible one, its value before a measure. */
function distinctOrigins(origins: readonly Origin[]): Origin[] {
  const rank = ({ carries, isPossible, isTrusted }: Origin): number =>
    (carries === 'value' ? 4 : 0) + (isTrusted ? 0 : 2) + (isPossible ? 0 : 1);
  const byColumn = new Map<Origin['column'], Origin>();
  for (const origin of origins) {
    const known = byColumn.get(origin.column);
    const best = !known || rank(origin) > rank(known) ? origin : known;
    const isMixed = known && known.alias !== origin.alias && best.alias;
    byColumn.set(origin.column, isMixed ? { ...best, alias: undefined } : best);
  }
  return [...byColumn.values()];
}

/** One of `results`, chosen by `tests`. */
export function chosenBy<Param>(tests: Shape<Param>[], results: Shape<Param>[]): Shape<Param> {
  const result = either(results);
  if (result.kind !== 'cell') return result;
  const { origins } = flatten(measure(tests));
  return cell(combine([result, cell<Param>({ origins })]));
}
