import { quoted } from '../../prose.js';
import type { Choice, FieldRole } from '../../report.js';
import type { Constraint, ProposalLabel } from '../../values/types.js';
import type { Assessment } from '../faults.js';
import { pathOf } from '../proposals.js';
import type { Field } from './fields.js';

/** What a fully steered model may still pick for a field. */
export function choiceOf(
  { label, role, isBounded }: Field,
  { accepted, faults }: Assessment,
): Choice {
  const field = pathOf(label);
  const isAbout = ({ proposal }: { proposal?: ProposalLabel }): boolean =>
    proposal !== undefined && pathOf(proposal) === field;
  const fault = faults.find(isAbout);
  const guard = fault ? undefined : accepted.find(isAbout);
  const count = countOf(label.constraint);
  if (count !== undefined) {
    return { field, range: `one of ${count.toLocaleString('en')} values`, bits: Math.log2(count) };
  }
  const table = (guard ?? fault)?.table;
  const rows = table ? `rows of ${quoted(table.name)}` : 'records';
  const ranges: Record<FieldRole, string> = {
    pointer: guard ? `the caller's own ${rows}` : `any of the ${rows}`,
    identity: 'anybody',
    fact: 'any claim',
    amount: guard || isBounded ? 'any amount within its bound' : 'any amount',
    recipient: guard ? 'a destination that is on file' : 'any destination',
    choice: 'any value',
    content: 'any text',
    unused: 'any value',
  };
  return { field, range: ranges[role] };
}

function countOf(constraint: Constraint | undefined): number | undefined {
  if (constraint?.type === 'boolean') return 2;
  const { count, isInteger, min = NaN, max = NaN } = constraint ?? {};
  return isInteger && max >= min ? max - min + 1 : count;
}
