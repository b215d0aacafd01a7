import { flatMap } from '../../collections.js';
import { memoise } from '../../memoise.js';
import type { Catalogue } from '../catalogue.js';
import type { Bind, Operand, Query, Shape } from '../model.js';
import { type Lasting, lasting } from './lasting.js';
import { mapOperands } from './rows.js';

/** An editor's process lives for hours, so a cache of SQL texts starts again at this size. */
export const MAX_CACHED_TEXTS = 5000;

type Placeholder = Parameters<Bind<never>>[0];

type Analyse = <Param>(catalogue: Catalogue, text: string, bind: Bind<Param>) => Query<Param>[];

/** The queries of a text, with placeholders standing for their own values. */
interface Prepared extends Lasting<Placeholder> {
  /** Whether each placeholder held anything, which is all that the analysis could tell of it. */
  wasBound: Map<Placeholder, boolean>;
}

/** Analyses a text, and the routines that it calls, once for all the values that it is run with. */
export function preparing(analyse: Analyse): Analyse {
  const caches = new WeakMap<Catalogue, (text: string) => Set<Prepared>>();
  return (catalogue, text, bind) => {
    const formsOf = caches.get(catalogue) ?? memoise(() => new Set<Prepared>(), MAX_CACHED_TEXTS);
    caches.set(catalogue, formsOf);
    const forms = formsOf(text);
    for (const form of forms) if (!form.isCurrent()) forms.delete(form);
    const isBound = (at: Placeholder): boolean => bind(at).length > 0;
    const fits = ({ wasBound }: Prepared): boolean =>
      [...wasBound].every(([at, was]) => isBound(at) === was);
    const form = [...forms].find(fits) ?? prepare(analyse, catalogue, text, isBound);
    forms.add(form);
    return form.queries.map((query) => bindQuery(query, bind));
  };
}

function prepare(
  analyse: Analyse,
  catalogue: Catalogue,
  text: string,
  isBound: (at: Placeholder) => boolean,
): Prepared {
  const wasBound = new Map<Placeholder, boolean>();
  const standIn: Bind<Placeholder> = (at) => {
    wasBound.set(at, isBound(at));
    return wasBound.get(at) ? [at] : [];
  };
  return { wasBound, ...lasting(catalogue, () => analyse(catalogue, text, standIn)) };
}

function bindQuery<Param>(query: Query<Placeholder>, bind: Bind<Param>): Query<Param> {
  const valuesOf = (params: Placeholder[]): Param[] => [
    ...new Set(flatMap(params, (at) => bind(at))),
  ];
  const operand = (one: Operand<Placeholder>): Operand<Param> => ({
    ...one,
    params: valuesOf(one.params),
  });
  const shape = (one: Shape<Placeholder>): Shape<Param> => {
    if (hasNoParams(one)) return one;
    if (one.kind === 'cell') return { kind: 'cell', value: operand(one.value) };
    if (one.kind === 'list') return { kind: 'list', element: shape(one.element) };
    return { ...one, fields: new Map([...one.fields].map(([name, it]) => [name, shape(it)])) };
  };
  return {
    ...query,
    row: query.row && shape(query.row),
    conditions: mapOperands(query.conditions, operand),
    writes: query.writes.map((write) => ({ ...write, value: operand(write.value) })),
    opaqueWrites: valuesOf(query.opaqueWrites),
  };
}

function hasNoParams(shape: Shape<unknown>): shape is Shape<never> {
  if (shape.kind === 'cell') return shape.value.params.length === 0;
  return (shape.kind === 'list' ? [shape.element] : [...shape.fields.values()]).every(hasNoParams);
}
