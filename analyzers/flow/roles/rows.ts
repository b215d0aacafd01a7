import { flatMap } from '../../collections.js';
import { type QueryRun, ROW_TABLE, type RowsTemplate } from '../../libraries/data-layer.js';
import { toCamelCase } from '../../libraries/data/shared/syntax.js';
import type { Catalogue } from '../../schema/catalogue.js';
import { canHoldText } from '../../schema/column-types.js';
import type { Column, Operand, Origin, Query, Shape } from '../../schema/model.js';
import { columnLabelledBy } from '../../schema/trust.js';
import { ANY_ATOM, objectAtom } from '../../values/atoms.js';
import { testFact } from '../../values/facts.js';
import { hashText, mix, setOf } from '../../values/identity.js';
import { join } from '../../values/join.js';
import {
  CALLER,
  recordLabel,
  STORED,
  textLabel,
  TextState,
  trustLabel,
} from '../../values/labels.js';
import { guarded } from '../../values/refine.js';
import { isFilteredToTrusted } from '../../values/selections.js';
import type { Label, Selection, TextSource, Value } from '../../values/types.js';
import {
  constant,
  labelled,
  labelsInAll,
  listOf,
  make,
  NUMBER,
  remake,
  Slot,
  tupleOf,
  UNKNOWN,
  withField,
} from '../../values/value.js';
import { namesCredentialTable, namesSecret } from '../../vocabulary/actions.js';
import { namesOwner, namesPartyTable, namesPointer } from '../../vocabulary/identity.js';
import type { Activation } from '../activation.js';
import { TEMPLATE_SLOTS } from '../libraries/templates.js';

const UNKNOWN_OBJECT = make({ atoms: [objectAtom('object')], element: UNKNOWN });

export interface RowScope {
  readonly run: Activation;
  readonly catalogue: Catalogue;
  readonly query: Query<Value>;
  readonly selection: Selection;
  /** Tells apart the queries that one wrapper runs. */
  readonly key: number;
}

/** What the program gets back from a query. */
export function resultOf(scope: RowScope, outcome: QueryRun): Value {
  const { run, query, selection } = scope;
  const found = run.isDriven ? [recordLabel(selection)] : [];
  const plain = query.row
    ? valueOf(scope, query.row, outcome.camelCases ?? false, selection.site.id)
    : labelled(UNKNOWN, found);
  const data =
    outcome.rowClass && plain.fields
      ? remake(plain, { atoms: [objectAtom('object', selection.site.id, outcome.rowClass)] })
      : plain;
  const row = outcome.savesTo ? withField(data, ROW_TABLE, constant(outcome.savesTo.name)) : data;
  const count = labelled(NUMBER, countLabels(scope));
  const cell = (): Value => row.fields?.values().next().value ?? row;

  const build = (template: RowsTemplate): Value => {
    if (Array.isArray(template)) return tupleOf(template.map(build));
    if (typeof template !== 'string') {
      const fields = Object.entries(template).map(
        ([key, it]) => [TEMPLATE_SLOTS[key] ?? key, build(it)] as const,
      );
      return make({
        atoms: [objectAtom('object')],
        fields: new Map(fields),
        element: fields.find(([key]) => key === Slot.iterated)?.[1] ?? UNKNOWN,
      });
    }
    switch (template) {
      case '$rows':
        return make({
          ...listOf(row, mix(selection.site.id, 1)),
          fields: new Map([['count', count]]),
        });
      case '$row':
        return outcome.throwsIfMissing ? row : join(row, constant(null));
      case '$cell':
        return cell();
      case '$cells':
        return listOf(cell());
      case '$count':
        return count;
      case '$error': {
        const facts = found.map((label) =>
          testFact(labelled(UNKNOWN, [label]), true, selection.site),
        );
        return join(guarded(constant(null), facts), UNKNOWN_OBJECT);
      }
      case '$plain':
        return UNKNOWN;
    }
  };
  return build(outcome.result);
}

function valueOf(scope: RowScope, shape: Shape<Value>, camelCases: boolean, ref: number): Value {
  if (shape.kind === 'cell') return cellOf(scope, shape.value);
  if (shape.kind === 'list') return listOf(valueOf(scope, shape.element, camelCases, ref));
  const fields = new Map<string, Value>();
  const add = (name: string, value: Value): void => {
    fields.set(camelCases ? toCamelCase(name) : name, value);
  };
  for (const column of flatMap(shape.open, ({ columns }) => columns)) {
    const value = cellOf(scope, { origins: [{ column, carries: 'value', via: [] }], params: [] });
    for (const name of [column.name, ...column.aliases]) add(name, value);
  }
  for (const [name, inner] of shape.fields) {
    const value = valueOf(scope, inner, camelCases, mix(ref, hashText(name)));
    add(name, inner.kind === 'row' ? join(value, constant(null)) : value);
  }
  // Drivers can give a row as an array of its cells.
  if (fields.has('0')) return tupleOf([...fields.values()]);
  const isOpen = shape.open.length > 0;
  // A row of totals is there whether or not anything matched.
  const isTotal =
    !isOpen && [...shape.fields.values()].every((it) => it.kind === 'cell' && it.value.isAggregate);
  const row = scope.run.isDriven && !isTotal ? [recordLabel(scope.selection)] : [];
  return make({
    atoms: [objectAtom('object', ref)],
    labels: isOpen ? setOf([...row, STORED]) : row,
    fields,
  });
}

function cellOf(scope: RowScope, { origins, params, isAggregate }: Operand<Value>): Value {
  const { run, query } = scope;
  const own = flatMap(origins, (origin) => labelsOfOrigin(scope, origin));
  // A row that a write returns holds what was written.
  const written = query.writes.filter(
    ({ column }) => origins.some((it) => it.column === column) && run.isDriven,
  );
  const chosen = labelsInAll(flatMap(written, ({ value }) => value.params)).filter(
    ({ kind }) => kind === 'proposal',
  );
  const stored =
    chosen.length > 0 && !written.some(({ change }) => change)
      ? [...own.filter(({ kind }) => kind !== 'record'), ...chosen]
      : own;
  const tally = isAggregate && origins.length === 0 ? countLabels(scope) : [];
  return make({ atoms: [ANY_ATOM], labels: setOf([...stored, ...tally, ...labelsInAll(params)]) });
}

function countLabels({ run, selection }: RowScope): Label[] {
  return run.isDriven ? [recordLabel(selection, undefined, undefined, 'count')] : [];
}

function labelsOfOrigin(scope: RowScope, { column, carries, isTrusted, alias }: Origin): Label[] {
  const { run, selection } = scope;
  const labels: Label[] = run.isDriven ? [recordLabel(selection, column)] : [];
  const isIdentity =
    namesOwner(column.name) ||
    (column.name === 'id' && namesPartyTable(column.table.name)) ||
    isOwnersKey(column, scope.query);
  if (isIdentity && selection.subjects.length === 0) return [...labels, CALLER];

  const described = columnLabelledBy(column);
  const describedSource = described && sourceOf(scope, described);
  if (describedSource) return [...labels, trustLabel(describedSource.id)];
  const source = sourceOf(scope, column);
  if (!source) {
    const isText = canHoldText(column.type) && carries === 'value' && !namesPointer(column.name);
    return isText ? [...labels, STORED] : labels;
  }
  const state =
    (carries === 'measure' ? TextState.measured : 0) |
    (isTrusted || isFilteredToTrusted(scope.query, column, alias) ? TextState.trusted : 0);
  return [...labels, textLabel(source, state)];
}

/** A key that is looked up by its owner. Record labels say so too, but shared frames drop them. */
function isOwnersKey(column: Column, { conditions }: Query<Value>): boolean {
  return (
    namesCredentialTable(column.table.name) &&
    namesSecret(column.name) &&
    conditions.some(
      (it) => it.kind === 'compare' && it.left.origins.some((by) => namesOwner(by.column.name)),
    )
  );
}

function sourceOf(
  { run, catalogue, selection, key }: RowScope,
  column: Column,
): TextSource | undefined {
  const { columns } = run.program;
  const grade = columns.gradeOf(column, catalogue);
  if (grade !== 'declared' && grade !== 'inferred' && canHoldText(column.type)) {
    columns.noteReader(column, run.frame);
  }
  return grade && columns.sourceOf(column, grade, selection.site, key);
}
