import type { ActionEffect } from '../flow/effects.js';
import type { Query } from '../schema/model.js';
import { paramsOf } from '../values/selections.js';
import type { Value } from '../values/types.js';
import {
  namesCredential,
  namesDetaching,
  namesLogTable,
  namesStopping,
  namesTimestamp,
} from '../vocabulary/actions.js';
import { choicesIn } from './proposals.js';

/** `worker.terminate()` and `node.remove()` end something in this process. */
export function tidiesUp({ form, name, args, pointers }: ActionEffect): boolean {
  if (form !== 'call' || args.length > 0) return false;
  return namesDetaching(name) || (pointers.length === 0 && namesStopping(name));
}

/** A write that the program makes for its own sake. */
export function keepsHouse(query: Query<Value>): boolean {
  return query.operation === 'insert'
    ? namesLogTable(query.table?.name ?? '')
    : refreshesToken(query);
}

/** A client that keeps its own credentials fresh does nothing for the model. */
function refreshesToken({ writes, conditions }: Query<Value>): boolean {
  const names = writes.map(({ column }) => column.name);
  const inputs = [...paramsOf(conditions), ...writes.flatMap(({ value }) => value.params)];
  return (
    names.some(namesCredential) &&
    names.every((name) => namesCredential(name) || namesTimestamp(name)) &&
    choicesIn(inputs).length === 0
  );
}
