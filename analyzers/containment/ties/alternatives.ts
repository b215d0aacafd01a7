import type { Condition } from '../../schema/model.js';
import { isKey } from '../../values/queries.js';
import { constantsOf, identifiesSession, paramsOf } from '../../values/selections.js';
import type { Primitive, Value } from '../../values/types.js';
import { namesPrivacy, namesSharing } from '../../vocabulary/identity.js';
import type { OwnershipModel } from '../ownership-model.js';
import { choicesIn } from '../proposals.js';
import { isEquality, originsOf, type Test, testsIn } from './joins.js';

const NOES = new Set<Primitive>([false, 0, null, 'false']);

/** Beside the owner's own rows, it lets through only what is shared, or only for some callers. */
export function isFairAlternative(arm: Condition<Value>[], ownership: OwnershipModel): boolean {
  const isFair = (conditions: Condition<Value>[]): boolean =>
    // Nothing could be read of it: a function, a hole, or a filter that the program may leave out.
    conditions.length === 0 ||
    readsOnlyCatalogues(conditions, ownership) ||
    conditions.some((it) =>
      it.kind === 'any'
        ? it.alternatives.every(isFair)
        : dependsOnCaller(it) || picksSharedOwner(it, ownership) || saysShared(it),
    );
  return !testsIn(arm).some(isUpToModel) && isFair(arm);
}

function isUpToModel({ left, right }: Test): boolean {
  const deciding = left.origins.length > 0 ? right.params : [...left.params, ...right.params];
  return choicesIn(deciding).length > 0;
}

function readsOnlyCatalogues(conditions: Condition<Value>[], ownership: OwnershipModel): boolean {
  const origins = testsIn(conditions).flatMap(originsOf);
  return origins.length > 0 && !origins.some(({ column }) => ownership.isOwned(column.table));
}

/** `$3 = 'admin'`, `readers @> ARRAY[$2]`. */
function dependsOnCaller(test: Test): boolean {
  const params = paramsOf([test]);
  if (test.left.isCaller || test.right.isCaller || identifiesSession(params)) return true;
  return test.left.origins.length === 0 && params.length > 0;
}

/** `owner_id IS NULL`, `team_id = 'system'`: the rows of nobody, or of one that the program names. */
function picksSharedOwner(test: Test, ownership: OwnershipModel): boolean {
  if (!isEquality(test) || test.right.origins.length > 0) return false;
  const isNull = constantsOf(test.right)?.includes(null) ?? false;
  return test.left.origins.some(
    ({ column }) =>
      ownership.isOwnerColumn(column) ||
      ownership.pointsToOwned(column) ||
      (!isNull && isKey(column)),
  );
}

/** `is_public`, `visibility <> 'private'`: but not `is_public = false`. */
function saysShared(test: Test): boolean {
  const constants = constantsOf(test.right) ?? [];
  const words = [...originsOf(test).map(({ column }) => column.name), ...constants.map(String)];
  const isNo = constants.length > 0 && constants.every((it) => NOES.has(it));
  const isDenied = isNo !== (test.operator === '!=');
  return words.some(namesPrivacy) ? isDenied : words.some(namesSharing) && !isDenied;
}
