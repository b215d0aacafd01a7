import { isExact } from '../../values/atoms.js';
import { onlyConstant } from '../../values/read.js';
import { constantsOf } from '../../values/selections.js';
import type { Fact, Primitive, ProposalLabel } from '../../values/types.js';
import {
  namesAge,
  namesClaim,
  namesLimit,
  namesRangeEnd,
  namesStatus,
} from '../../vocabulary/facts.js';
import { type Act, valuesUsedBy } from '../acts.js';
import { boundOf, type Pressures, pressuresOn } from '../bounds.js';
import { type Comparison, flattenFacts, isOrdering, sidesOf, valuesOfFact } from '../checks.js';
import type { Inquiry } from '../faults.js';
import { amountsOf } from '../movements.js';
import { choicesIn, fieldNameOf, isAmong, keysIn, recordsIn } from '../proposals.js';

/** Does a fact about the record, stated by the model, decide a check? */
export function askLimits(inquiry: Inquiry): void {
  const used = choicesIn(valuesUsedBy(inquiry.acts));
  const stored = inquiry.acts
    .flatMap(({ query }) => query?.writes ?? [])
    .flatMap(({ value }) => constantsOf(value) ?? []);

  for (const act of inquiry.acts) {
    const amounts = act.movements.flatMap(amountsOf);
    const uncapped = amounts.filter((amount) => !isCapped(amount, act));
    const facts = flattenFacts([...act.visit.facts, ...amounts.flatMap(({ checks }) => checks)]);
    const harmless = [...used, ...facts.flatMap(verifiedBy)];
    const isClaim = (label: ProposalLabel): boolean => !isAmong(label, harmless);
    for (const fact of facts) {
      const claims = boundsAny(fact, amounts)
        ? [...statedCeilings(fact, uncapped), ...statedDeductions(fact).filter(isClaim)]
        : statedFacts(fact, stored).filter(isClaim);
      for (const proposal of [...claims, ...statedTiers(fact)]) {
        inquiry.report('limit', act, { proposal, fact });
      }
    }
  }
}

function isCapped(amount: ProposalLabel, act: Act): boolean {
  return act.movements.some((movement) => boundOf(amount, act, movement, 'upper'));
}

function boundsAny(fact: Fact, amounts: ProposalLabel[]): fact is Comparison {
  return isOrdering(fact) && pressures(fact).held.some((it) => isAmong(it, amounts));
}

function pressures({ left, right }: Comparison): Pressures {
  return pressuresOn([left], [right]);
}

/** What the model puts into the bound of an amount that nothing else caps. */
function statedCeilings(fact: Comparison, uncapped: ProposalLabel[]): ProposalLabel[] {
  if (!boundsAny(fact, uncapped)) return [];
  return pressures(fact).slack.filter((it) => !isAmong(it, uncapped));
}

/** In `amount <= total - alreadyRefunded`, the model need only say that nothing has been. */
function statedDeductions(fact: Comparison): ProposalLabel[] {
  return pressures(fact).held.filter(named(namesLimit));
}

/** `LIMITS[input.tier]`: the table is the program's, but which line applies is the model's word. */
function statedTiers(fact: Fact): ProposalLabel[] {
  return isOrdering(fact) ? keysIn([fact.right]).filter(named(namesStatus)) : [];
}

/** Comparing a stated fact with the stored one is checking it. */
function verifiedBy(fact: Fact): ProposalLabel[] {
  if (fact.kind !== 'compare' || fact.operator !== '==') return [];
  return sidesOf(fact).flatMap(([side, other]) =>
    recordsIn([other]).length > 0 ? choicesIn([side]) : [],
  );
}

function statedFacts(fact: Fact, stored: Primitive[]): ProposalLabel[] {
  const values = valuesOfFact(fact);
  const choices = choicesIn(values).filter(({ derivation }) => derivation !== 'embedded');
  if (fact.kind === 'test') {
    const isFlag = ({ constraint }: ProposalLabel): boolean =>
      (constraint?.type ?? 'boolean') === 'boolean';
    return choices.filter(isFlag).filter(named(namesClaim));
  }
  if (isOrdering(fact)) {
    const isSignCheck = values.some((it) => [0, 1].includes(Number(onlyConstant(it)?.value)));
    if (isSignCheck || isRange(choices)) return [];
    return choices.filter(named((name) => namesLimit(name) || namesAge(name)));
  }
  if (fact.kind !== 'compare' || choicesIn([fact.right]).length > 0) return [];
  // A status that picks which one is stored is a new one.
  const isNew = fact.right.atoms.some((it) => isExact(it) && stored.includes(it.value));
  return choices.filter(named((name) => namesClaim(name) || (namesStatus(name) && !isNew)));
}

/** `minPrice <= maxPrice`, or `limit <= 100`. */
function isRange(choices: ProposalLabel[]): boolean {
  return choices.every(named(namesRangeEnd));
}

function named(test: (name: string) => boolean): (label: ProposalLabel) => boolean {
  return (label) => test(fieldNameOf(label));
}
