import type { Fact, ProposalLabel } from '../values/types.js';
import { isConstant } from '../values/read.js';
import {
  namesClaim,
  namesLimit,
  namesPrice,
  namesSaleTable,
  namesStatus,
} from '../vocabulary/actions.js';
import { valuesOfEffect, type Act, type Movement } from './acts.js';
import { boundOf } from './bounds.js';
import { flattenFacts, valuesOfFact } from './checks.js';
import type { Case, Fault } from './faults.js';
import { choicesIn, describeChoice, fieldNameOf, recordsIn } from './proposals.js';

/** An amount has no upper bound, or is a price that the model states. */
export function amountFaults(subject: Case): Fault[] {
  const { handler, acts } = subject;
  return acts.flatMap((act) =>
    [...act.movements, ...pricesOf(act)].flatMap((movement) =>
      amountsOf(movement).flatMap((proposal): Fault[] => {
        const isPrice = namesPrice(fieldNameOf(proposal));
        // A steered model wants to pay little and to be paid much.
        const bound = boundOf(
          proposal,
          act,
          movement,
          isPrice && movement.moves === 'charge' ? 'lower' : 'upper',
        );
        const isStated =
          isPrice && (!bound || bound.by === 'its schema' || isPlainValidation(bound.proof));
        if (bound && !isStated) {
          subject.accept({
            kind: 'amount',
            proof: bound.proof,
            proposal,
            note: `bounds ${describeChoice(proposal)} by ${bound.by}`,
          });
          return [];
        }
        return [
          {
            kind: isPrice ? 'limit' : 'amount',
            handler,
            visit: act.visit,
            what: act.what,
            proposal,
          },
        ];
      }),
    ),
  );
}

export function amountsOf({ amounts }: Movement): ProposalLabel[] {
  return choicesIn(amounts).filter(
    ({ derivation, constraint }) => derivation !== 'embedded' && constraint?.type !== 'boolean',
  );
}

function isPlainValidation(proof: object): boolean {
  return 'question' in proof && valuesOfFact(proof as Fact).some(isConstant);
}

/** The price on a new order is what will be charged. */
function pricesOf({ query }: Act): Movement[] {
  if (query?.operation !== 'insert' || !query.table || !namesSaleTable(query.table.name)) return [];
  return query.writes
    .filter(
      ({ column, value }) =>
        namesPrice(column.name) &&
        choicesIn(value.params).every((it) => namesPrice(fieldNameOf(it))),
    )
    .map((write) => ({ moves: 'charge', amounts: write.value.params, write }));
}

/** A fact about the record, stated by the model, decides a check. */
export function limitFaults({ handler, acts }: Case): Fault[] {
  const used = new Set(
    choicesIn(acts.flatMap(({ visit }) => valuesOfEffect(visit.effect))).map((it) => it.subject),
  );
  return acts.flatMap((act) => {
    const amounts = act.movements.flatMap(amountsOf);
    const isCapped = (it: ProposalLabel): boolean =>
      act.movements.some((movement) => boundOf(it, act, movement, 'upper'));
    const facts = flattenFacts([...act.visit.facts, ...amounts.flatMap(({ checks }) => checks)]);
    return facts.flatMap((fact) =>
      [
        ...statedCeilings(
          fact,
          amounts.filter((it) => !isCapped(it)),
        ),
        ...statedFacts(fact).filter((it) => !used.has(it.subject)),
      ].map((proposal): Fault => ({
        kind: 'limit',
        handler,
        visit: act.visit,
        what: act.what,
        proposal,
        fact,
      })),
    );
  });
}

/** Both sides of an amount's bound are the model's. */
function statedCeilings(fact: Fact, amounts: ProposalLabel[]): ProposalLabel[] {
  if (fact.kind !== 'compare' || !fact.operator.startsWith('<')) return [];
  const isAmount = ({ subject }: ProposalLabel): boolean =>
    amounts.some((it) => it.subject === subject);
  const isRising = ({ derivation }: ProposalLabel): boolean => derivation !== 'negated';
  const [lows, highs] = [choicesIn([fact.left]), choicesIn([fact.right])];
  if (!lows.some(isAmount) && !highs.some((it) => isAmount(it) && !isRising(it))) return [];
  const stated = highs.filter((it) => !isAmount(it));
  return [
    ...stated.filter(isRising),
    ...[...stated, ...lows].filter((it) => !isAmount(it) && namesLimit(fieldNameOf(it))),
  ];
}

function statedFacts(fact: Fact): ProposalLabel[] {
  const values = valuesOfFact(fact);
  const choices = choicesIn(values).filter(({ derivation }) => derivation !== 'embedded');
  if (fact.kind === 'test') {
    return choices.filter(
      (it) =>
        namesClaim(fieldNameOf(it)) &&
        (it.constraint?.type ?? 'boolean') === 'boolean' &&
        !/id$|code$|token$/i.test(fieldNameOf(it)),
    );
  }
  // Comparing a stated fact with the stored one is checking it.
  const isVerified =
    fact.kind === 'compare' && fact.operator === '==' && recordsIn(values).length > 0;
  if (fact.kind !== 'compare' || isVerified) return [];
  if (!fact.operator.startsWith('<'))
    return choices.filter((it) => namesStatus(fieldNameOf(it)) || namesClaim(fieldNameOf(it)));
  const isSignCheck = values.some(({ atoms }) =>
    atoms.every((it) => it.kind === 'constant' && (it.value === 0 || it.value === 1)),
  );
  const isRange =
    choices.every((it) => /\b(?:min|max)|(?:Min|Max)/.test(fieldNameOf(it))) && choices.length > 1;
  return isSignCheck || isRange
    ? []
    : choices.filter(
        (it) => namesLimit(fieldNameOf(it)) && !/^(?:limit|max\w*)$/.test(fieldNameOf(it)),
      );
}
