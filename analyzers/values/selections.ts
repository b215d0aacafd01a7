import { flatMap } from '../collections.js';
import type { Column, Condition, Operand, Query } from '../schema/model.js';
import { showTrusted } from '../schema/trust.js';
import { namesCredential, namesCredentialTable } from '../vocabulary/actions.js';
import { isExact } from './atoms.js';
import { hashAll, hashText, mix } from './identity.js';
import { recordLabel, subjectsOf } from './labels.js';
import { hashOfQuery } from './query-hash.js';
import { elementOf, isList } from './read.js';
import type { Site } from './site.js';
import type { Label, Primitive, RecordLabel, Selection, Value } from './types.js';
import { labelled, labelsInAll, UNKNOWN } from './value.js';

/** A loop that follows one record to the next would otherwise nest selections for ever. */
const MAX_DEPTH = 4;

/** The name of a lookup that sets its key, and succeeds only if the key was not there. */
export const CLAIM = 'set if absent';

export function paramsOf(conditions: readonly Condition<Value>[]): Value[] {
  return flatMap(conditions, (condition) =>
    condition.kind === 'any'
      ? flatMap(condition.alternatives, paramsOf)
      : [...condition.left.params, ...condition.right.params],
  );
}

/** `key` tells apart the queries that one wrapper runs. */
export function selectionOf(
  site: Site,
  query: Query<Value> | undefined,
  args: readonly Value[],
  isScopedClient: boolean,
  key = 0,
): Selection {
  const labels = labelsInAll(query ? paramsOf(query.conditions) : args);
  const subjects = [...new Set(flatMap(labels, subjectsOf))];
  const depths = labels.map((label) => (label.kind === 'record' ? label.selection.depth : 0));
  const depth = Math.min(MAX_DEPTH, 1 + Math.max(0, ...depths));
  const base = mix(
    mix(site.id, query ? mix(key, hashOfQuery(query)) : key),
    Number(isScopedClient),
  );
  const id = depth < MAX_DEPTH ? hashAll(base, labels) : subjects.reduce(mix, base);
  return { id, site, query, name: '', args, isScopedClient, subjects, depth };
}

export function identifiesSession(values: readonly Value[]): boolean {
  return labelsInAll(values).some((it) => it.kind === 'caller' || isCallersToken(it));
}

/** A token that was looked up for the session is as good as the session's own. */
function isCallersToken(label: Label): boolean {
  if (label.kind !== 'record' || !holdsCredential(label)) return false;
  const { subjects, isScopedClient } = label.selection;
  return subjects.length === 0 && (isScopedClient || identifiesSession(inputsOf(label.selection)));
}

function holdsCredential({ name = '', column }: RecordLabel): boolean {
  return namesCredential(name) || (column !== undefined && namesCredentialTable(column.table.name));
}

export function inputsOf({ query, args }: Selection): readonly Value[] {
  return query ? paramsOf(query.conditions) : args;
}

/** State that another system holds. What the model chose only picked it. */
export function lookedUp(
  site: Site,
  name: string,
  args: readonly Value[],
  isScopedClient: boolean,
): Value {
  const selection = { ...selectionOf(site, undefined, args, isScopedClient, hashText(name)), name };
  return labelled(UNKNOWN, [recordLabel(selection)]);
}

/** The values that an operand may have, if they are all constants. */
export function constantsOf({ literal, params, origins }: Operand<Value>): Primitive[] | undefined {
  if (literal !== undefined) return [literal];
  const atoms = flatMap(params, (param) => (isList(param) ? elementOf(param) : param).atoms);
  const isKnown = origins.length === 0 && atoms.length > 0 && atoms.every(isExact);
  return isKnown ? atoms.map(({ value }) => value) : undefined;
}

export function isFilteredToTrusted(
  { conditions }: Query<Value>,
  column: Column,
  alias?: symbol,
): boolean {
  return showTrusted(conditions, column, constantsOf, alias);
}

/** `id IN (…)` finds a row when just one of the model's list is the caller's. */
export function picksByList({ query }: Selection, subject: number): boolean {
  const holdsChoice = (list: Value): boolean =>
    labelsInAll([list]).some((it) => subjectsOf(it).includes(subject));
  return (query?.conditions ?? []).some(
    (it) => it.kind === 'compare' && it.operator === 'in' && it.right.params.some(holdsChoice),
  );
}
