import type { Catalogue } from '../../../schema/catalogue.js';
import { isUntrustedLabel } from '../../../schema/trust.js';
import type { Value } from '../../../values/types.js';
import { constant, objectOf } from '../../../values/value.js';

/** The client exports each enum by its name, and again in `$Enums`. */
export function enumsOf(catalogue: Catalogue): [string, Value][] {
  const enums = [...catalogue.enums].map(([name, members]): [string, Value] => [
    name,
    objectOf([...members].map(([member, stored]) => [member, memberValue(member, stored)])),
  ]);
  return enums.length > 0 ? [...enums, ['$Enums', objectOf(enums)]] : [];
}

/** A member is its own name, but `EXTERNAL @map("untrusted")` must not pass for a trusted label. */
function memberValue(name: string, stored: string): Value {
  return constant(isUntrustedLabel(stored) && !isUntrustedLabel(name) ? stored : name);
}
