import { canHoldText } from './column-types.js';
import type { Column } from './model.js';
import { findNamed } from './names.js';

export const UNTRUSTED_LABEL = 'untrusted';

const TRUST_SUFFIX = /trust$/i;

export function hasUntrustedTag(comment: string): boolean {
  return /(?<![\w@])@untrusted\b/.test(comment);
}

/** The sibling `c_trust` or `cTrust` of a column `c`, unless that can never say untrusted. */
export function trustColumnOf(column: Column): Column | undefined {
  if (!column.table.columns.some(isNamedTrust)) return undefined;
  for (const name of [column.name, ...column.aliases]) {
    const sibling = findNamed(column.table.columns, `${name}_trust`);
    if (sibling && canSayUntrusted(sibling)) return sibling;
  }
  return undefined;
}

function canSayUntrusted({ type, values }: Column): boolean {
  if (values) return values.some((value) => value.toLowerCase().includes(UNTRUSTED_LABEL));
  return type === 'enum' || canHoldText(type);
}

function isNamedTrust({ name, aliases }: Column): boolean {
  return TRUST_SUFFIX.test(name) || aliases.some((alias) => TRUST_SUFFIX.test(alias));
}
