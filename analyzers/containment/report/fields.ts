import { distinct } from '../../collections.js';
import type { FieldRole } from '../../report.js';
import type { ProposalLabel } from '../../values/types.js';
import { namesPointer } from '../../vocabulary/identity.js';
import { valuesOfEffect } from '../acts.js';
import { amountsOf } from '../amounts.js';
import type { Assessment } from '../containment.js';
import { flattenFacts, valuesOfFact } from '../checks.js';
import type { FaultKind } from '../faults.js';
import { isKey, matchesIn } from '../ownership-model.js';
import { choicesIn, fieldNameOf, pathOf, proposalsBehind, recordsIn } from '../proposals.js';
import { destinationsOf } from '../recipients.js';

/** One field of a handler's proposal, and the most telling use that is made of it. */
export interface Field {
  readonly label: ProposalLabel;
  readonly role: FieldRole;
}

const ROLES_OF_FAULTS: Partial<Record<FaultKind, FieldRole>> = {
  identity: 'identity',
  limit: 'fact',
  recipient: 'recipient',
  amount: 'amount',
  ownership: 'pointer',
};

export function fieldsOf({ handler, faults, acts }: Assessment): Field[] {
  const { visits } = handler;
  const checked = choicesIn(
    visits.flatMap(({ facts }) => flattenFacts(facts).flatMap(valuesOfFact)),
  );
  const used = choicesIn(visits.flatMap(({ effect }) => valuesOfEffect(effect)));
  const matched = visits.flatMap(({ effect }) =>
    effect.kind === 'query' ? matchesIn(effect.query.conditions) : [],
  );
  const records = [
    ...handler.returned,
    ...recordsIn(visits.flatMap(({ effect }) => valuesOfEffect(effect))),
  ];
  const uses: [FieldRole | undefined, readonly ProposalLabel[]][] = [
    ...faults.map(({ kind, proposal }): [FieldRole | undefined, ProposalLabel[]] => [
      ROLES_OF_FAULTS[kind],
      proposal ? [proposal] : [],
    ]),
    ['recipient', visits.flatMap(destinationsOf).map(([label]) => label)],
    ['amount', acts.flatMap(({ movements }) => movements.flatMap(amountsOf))],
    [
      'pointer',
      choicesIn(matched.filter(({ column }) => isKey(column)).flatMap(({ value }) => value.params)),
    ],
    [
      'pointer',
      [...used, ...records.flatMap(proposalsBehind)].filter((it) => namesPointer(fieldNameOf(it))),
    ],
    ['content', used.filter(({ constraint }) => (constraint?.type ?? 'text') === 'text')],
    ['choice', [...used, ...checked]],
  ];
  const declared = choicesIn(handler.proposals);
  const all = distinct([...declared, ...uses.flatMap(([, labels]) => labels)], pathOf);
  const isWhole = (label: ProposalLabel): boolean =>
    all.some(
      ({ path }) =>
        path.length > label.path.length && label.path.every((step, index) => step === path[index]),
    );
  return all
    .filter((label) => !isWhole(label))
    .map((label) => {
      const use = uses.find(
        ([role, labels]) => role && labels.some((it) => pathOf(it) === pathOf(label)),
      );
      return { label, role: use?.[0] ?? 'unused' };
    })
    .sort((a, b) => (pathOf(a.label) < pathOf(b.label) ? -1 : 1));
}
