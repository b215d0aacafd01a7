import { entriesOf, fieldOf, onlyConstant, onlyString } from '../../values/read.js';
import type { Value } from '../../values/types.js';
import { constant } from '../../values/value.js';
import { namesKeyRemoval } from '../../vocabulary/actions.js';
import type { ActionEffect } from '../effects.js';
import { describeByName } from '../libraries/actions-by-name.js';

// Redis's commands, which are known by name because so many clients and wrappers speak them.

const HOUR = 3600;

/** By the word that sets an expiry, the time below which a key is only a lock. */
const SHORT_EXPIRY = new Map([
  ['ex', HOUR],
  ['expire', HOUR],
  ['px', HOUR * 1000],
  ['pexpire', HOUR * 1000],
]);

/** A key store's `SET … NX`, which succeeds only for the first to ask. */
export function isClaim(method: string, args: readonly Value[]): boolean {
  const saysIfAbsent = (option: Value): boolean =>
    [
      option,
      ...entriesOf(option).map(([key, it]) =>
        onlyConstant(it)?.value === true ? constant(key) : it,
      ),
    ].some((it) => onlyString(it)?.toUpperCase() === 'NX');
  return /^setnx$/i.test(method) || (method === 'set' && args.slice(2).some(saysIfAbsent));
}

/** `DEL key`, or `EXPIRE key 5`. */
export function isRelease(method: string, [, time]: readonly Value[]): boolean {
  if (namesKeyRemoval(method)) return true;
  return time !== undefined && isShortExpiry(method, time);
}

/** `'EX', 5`, `{ px: 5000 }` or `{ expiration: { type: 'EX', value: 5 } }`. */
export function expiresSoon(options: readonly Value[]): boolean {
  return options.some((option, index) => {
    const next = options[index + 1];
    if (next && isShortExpiry(onlyString(option) ?? '', next)) return true;
    return entriesOf(option).some(
      ([name, it]) =>
        isShortExpiry(name, it) ||
        isShortExpiry(onlyString(fieldOf(it, 'type')) ?? '', fieldOf(it, 'value')),
    );
  });
}

function isShortExpiry(unit: string, time: Value): boolean {
  const limit = SHORT_EXPIRY.get(unit.toLowerCase());
  return limit !== undefined && Number(onlyConstant(time)?.value) < limit;
}

/** It is no privileged act, and only tells that a claim on these keys does not last. */
export function releaseOf(keys: readonly Value[]): ActionEffect {
  return {
    ...describeByName('', [], keys),
    form: 'release',
    what: 'gives a key back',
    isPrivileged: false,
  };
}
