import { canHoldText } from './column-types.js';
import type { Column, Condition, Operand, Origin } from './model.js';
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

/** The column whose trust column this is. */
export function columnLabelledBy(trust: Column): Column | undefined {
  if (!TRUST_SUFFIX.test(trust.name)) return undefined;
  return trust.table.columns.find((it) => trustColumnOf(it) === trust);
}

export function isUntrustedLabel(value: unknown): boolean {
  return typeof value === 'string' && value.toLowerCase().includes(UNTRUSTED_LABEL);
}

/**
 * Where these hold, the column's label is a trusted one: under `alias`, or else under any.
 * `valuesOf` gives an operand's constants.
 */
export function showTrusted<Param>(
  conditions: readonly Condition<Param>[],
  column: Column,
  valuesOf: (operand: Operand<Param>) => unknown[] | undefined,
  alias?: symbol,
): boolean {
  const trust = trustColumnOf(column);
  const isLabel = (origin: Origin): boolean =>
    origin.column === trust && (!alias || origin.alias === alias);
  return conditions.some(function clears(condition): boolean {
    if (condition.kind === 'any') return condition.alternatives.every((it) => it.some(clears));
    const { operator, left, right } = condition;
    const labels = left.origins.some(isLabel) ? valuesOf(right) : undefined;
    if (!labels) return false;
    const namesUntrusted = labels.some(isUntrustedLabel);
    return operator === '=' || operator === 'in'
      ? !namesUntrusted
      : operator === '!=' && namesUntrusted;
  });
}

function canSayUntrusted({ type, values }: Column): boolean {
  if (values) return values.some(isUntrustedLabel);
  return type === 'enum' || canHoldText(type);
}

function isNamedTrust({ name, aliases }: Column): boolean {
  return TRUST_SUFFIX.test(name) || aliases.some((alias) => TRUST_SUFFIX.test(alias));
}
