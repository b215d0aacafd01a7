import { distinct } from '../../collections.js';
import type { FieldRole } from '../../report.js';
import { isKey, matchesIn } from '../../values/queries.js';
import type { ProposalLabel } from '../../values/types.js';
import { namesPointer } from '../../vocabulary/identity.js';
import { namesAmount } from '../../vocabulary/money.js';
import { valuesUsedBy } from '../acts.js';
import { boundingCheck } from '../bounds.js';
import { flattenFacts, valuesOfFact } from '../checks.js';
import type { Assessment, FaultKind } from '../faults.js';
import { factsAtAny } from '../handlers.js';
import { amountsOf } from '../movements.js';
import {
  choicesIn,
  fieldNameOf,
  isInside,
  pathOf,
  proposalsBehind,
  recordsIn,
} from '../proposals.js';
import { destinationsOf } from '../questions/recipients.js';

/** One field of a handler's proposal, and the most telling use that is made of it. */
export interface Field {
  readonly label: ProposalLabel;
  readonly role: FieldRole;
  /** It reaches the handler already bounded, from an authoriser that the handler called. */
  readonly isBounded: boolean;
}

type Use = [role: FieldRole, choices: readonly ProposalLabel[]];

const ROLES_OF_FAULTS: Partial<Record<FaultKind, FieldRole>> = {
  identity: 'identity',
  limit: 'fact',
  recipient: 'recipient',
  amount: 'amount',
  ownership: 'pointer',
};

export function fieldsOf(assessment: Assessment): Field[] {
  const uses = usesIn(assessment);
  const used = uses.flatMap(([, choices]) => choices);
  const all = distinct([...choicesIn(assessment.handler.proposals), ...used], pathOf);
  return all
    .filter((label) => !all.some((other) => isInside(other, label)))
    .map((label): Field => {
      const isSame = (other: ProposalLabel): boolean => pathOf(other) === pathOf(label);
      const [role = 'unused'] = uses.find(([, choices]) => choices.some(isSame)) ?? [];
      return { label, role, isBounded: isBoundedAmount(label) };
    })
    .sort((a, b) => (pathOf(a.label) < pathOf(b.label) ? -1 : 1));
}

/** The most telling first. */
function usesIn({ handler: { visits, returned }, faults, acts }: Assessment): Use[] {
  const values = valuesUsedBy(visits);
  const used = choicesIn(values);
  const checked = flattenFacts(factsAtAny(visits)).flatMap(valuesOfFact);
  const keys = visits
    .flatMap(({ effect }) => (effect.kind === 'query' ? matchesIn(effect.query.conditions) : []))
    .filter(({ column }) => isKey(column))
    .flatMap(({ value }) => value.params);
  const picking = [...returned, ...recordsIn(values)].flatMap(proposalsBehind);
  const faulty = faults.flatMap(({ kind, proposal }): Use[] => {
    const role = ROLES_OF_FAULTS[kind];
    return role && proposal ? [[role, [proposal]]] : [];
  });
  return [
    ...faulty,
    ['recipient', visits.flatMap(destinationsOf).map(({ proposal }) => proposal)],
    ['amount', acts.flatMap(({ movements }) => movements.flatMap(amountsOf))],
    ['amount', used.filter(isBoundedAmount)],
    ['pointer', choicesIn(keys)],
    ['pointer', [...used, ...picking].filter((it) => namesPointer(fieldNameOf(it)))],
    ['content', used.filter(({ constraint }) => (constraint?.type ?? 'text') === 'text')],
    ['choice', [...used, ...choicesIn(checked)]],
  ];
}

function isBoundedAmount(label: ProposalLabel): boolean {
  return namesAmount(fieldNameOf(label)) && boundingCheck(label, [], 'upper') !== undefined;
}
