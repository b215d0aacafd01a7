import { identifiesSession, picksByList } from '../flow/libraries/selections.js';
import type { Column, Condition, Operand } from '../schema/model.js';
import { isExact, isNullish } from '../values/atoms.js';
import { guardsOf } from '../values/facts.js';
import { hashAll, mix, union, without } from '../values/identity.js';
import { isUntrusted } from '../values/labels.js';
import { ANY_KEY } from '../values/members.js';
import { onlyConstant, onlyString, stringsOf } from '../values/read.js';
import { compareSites } from '../values/site.js';
import type {
  Fact,
  Facts,
  Label,
  ProposalLabel,
  RecordLabel,
  Selection,
  Value,
} from '../values/types.js';
import { labelsIn, labelsInAll } from '../values/value.js';
import { namesDescription, namesOpenness, namesStaff } from '../vocabulary/identity.js';
import {
  foundBy,
  isAffirmed,
  isMatch,
  proofIn,
  showsAbsent,
  showsNoRecord,
  sidesOf,
  valuesOfFact,
} from './checks.js';
import { isKey, type OwnershipModel } from './ownership-model.js';
import { choicesBehind, choicesIn, isSubject, recordsIn } from './proposals.js';
import { TieSearch } from './tie-search.js';

/** What a value is compared with, which decides how surely it must be the session's. */
type Counterpart = 'owner' | 'parent' | 'key' | 'other';

/** What is known of a handler as a whole. */
interface Surroundings {
  readonly placeholders: ReadonlySet<string>;
  /** What holds wherever the handler runs this query. */
  readonly factsAt: (selection: Selection) => Facts;
}

/** What the checks on a path show about whose records are touched. */
export class Evidence {
  private factsId: number | undefined;

  constructor(
    private readonly ownership: OwnershipModel,
    private readonly surroundings: Surroundings,
    readonly facts: Facts,
    private readonly search = new TieSearch(),
  ) {}

  with(checks: Facts): Evidence {
    const facts = union(this.facts, checks);
    if (facts === this.facts) return this;
    return new Evidence(this.ownership, this.surroundings, facts, this.search);
  }

  /** A label has room for few checks, while all that held when its row was read still does. */
  about({ selection, checks }: RecordLabel): Evidence {
    return this.with(union(checks, this.surroundings.factsAt(selection)));
  }

  /** What ties a choice, or the record that it picks, to the session. */
  tieOf(choice: ProposalLabel): Fact | undefined {
    const { subject, checks } = choice;
    const isAbout = (fact: Fact): boolean =>
      fact.subjects.includes(subject) && !isOfAnotherItem(fact, choice);
    const known = union(this.facts, checks).filter(isAbout);
    return this.search.tie(subject, known, () =>
      proofIn(
        known.toSorted((a, b) => compareSites(a.site, b.site)),
        (fact) => isAbout(fact) && this.ties(fact, subject),
        (fact) => needsNoTie(fact, subject),
      ),
    );
  }

  /** A store in memory leaves no trace of what picked a record, so any owner check must do. */
  untracedTie(): Fact | undefined {
    return this.facts.find((fact) => {
      const values = isMatch(fact) && fact.subjects.length === 0 ? valuesOfFact(fact) : [];
      return identifiesSession(values) && !values.some(onlyConstant);
    });
  }

  /** All its rows are the caller's. */
  isScoped(selection: Selection): boolean {
    if (selection.isScopedClient) return true;
    this.factsId ??= hashAll(1, this.facts);
    return this.search.isScoped(mix(selection.id, this.factsId), () => this.isFiltered(selection));
  }

  private isFiltered({ query, args }: Selection): boolean {
    if (query) return this.scopes(query.conditions);
    return labelsInAll(args).some(
      (label) => label.kind === 'caller' || (label.kind === 'record' && this.isOwn(label)),
    );
  }

  isOwn(record: RecordLabel): boolean {
    return this.about(record).isScoped(record.selection);
  }

  scopes(conditions: readonly Condition<Value>[]): boolean {
    return conditions.some((condition) => {
      if (condition.kind === 'any') {
        const open = condition.alternatives.filter((it) => !this.scopes(it));
        return open.length < condition.alternatives.length && open.every(isFixed);
      }
      const { operator, left, right } = condition;
      if (operator !== '=' && operator !== 'in') return false;
      return left.origins.some(({ column }) => this.isSessionOperand(right, column));
    });
  }

  isSessionOperand({ isCaller, params }: Operand<Value>, column: Column): boolean {
    if (isCaller) return true;
    const counterpart = this.counterpartOf(column);
    if (params.length === 0 || !counterpart) return false;
    return params.every((it) => !isOptional(it) && this.isSessionValue(it, counterpart));
  }

  /** Undefined for a column that only describes its row. */
  private counterpartOf(column: Column): Counterpart | undefined {
    if (this.ownership.isOwnerColumn(column)) return 'owner';
    if (namesDescription(column.name)) return undefined;
    if (this.ownership.pointsToOwned(column)) return 'parent';
    return isKey(column) ? 'key' : 'other';
  }

  /** Against an owner column, anything will do that is neither constant nor the model's. */
  private isSessionValue(value: Value, counterpart: Counterpart): boolean {
    const labels = labelsIn(value);
    if (labels.length === 0 && value.atoms.every(isExact)) {
      return counterpart === 'owner' && this.isPlaceholder(value);
    }
    if (labels.some((label) => this.isFree(label))) return false;
    if (counterpart === 'owner' || labels.some(({ kind }) => kind === 'caller')) return true;
    // The program's own choice of a project or a site confines the model to it.
    if (counterpart === 'parent' && !labels.some(isUntrusted)) return true;
    const isTied = (label: Label): boolean =>
      label.kind === 'record'
        ? this.isOwn(label)
        : label.kind === 'outside' || label.kind === 'proposal';
    return counterpart !== 'other' && labels.some(isTied);
  }

  private isPlaceholder(value: Value): boolean {
    const text = onlyString(value);
    return text !== undefined && this.surroundings.placeholders.has(text);
  }

  /** The model can make it anybody's. */
  private isFree(label: Label): boolean {
    if (label.kind === 'proposal') return !this.tieOf(label);
    return label.kind === 'record' && label.selection.subjects.length > 0 && !this.isOwn(label);
  }

  private ties(fact: Fact, subject: number): boolean {
    if (fact.kind === 'vetted' || this.findsOwnRow(fact, subject)) return true;
    return isMatch(fact) && sidesOf(fact).some(([side, other]) => this.pins(side, other, subject));
  }

  private findsOwnRow(fact: Fact, subject: number): boolean {
    const found = foundBy(fact).filter(({ subjects }) => subjects.includes(subject));
    const isCounted = fact.kind === 'compare' && fact.operator === '==';
    const isScoped = (selection: Selection): boolean =>
      (isCounted || !picksByList(selection, subject)) && this.isScoped(selection);
    const own = found.find(isScoped);
    if (!own || fact.kind !== 'test') return own !== undefined;
    // A tested row may have come from any one of its queries.
    return found.every((it) => isScoped(it) || this.isForRank(it, own));
  }

  /** `isAdmin(user) ? findAny(id) : findOwn(id, user)`: only a check of the role leads to `open`. */
  private isForRank(open: Selection, own: Selection): boolean {
    const { factsAt } = this.surroundings;
    return proofIn(without(factsAt(open), factsAt(own)), isRankCheck, () => false) !== undefined;
  }

  /** `side` is the choice or a field of its record, and `other` is the session's. */
  private pins(side: Value, other: Value, subject: number): boolean {
    if (isSubject(side, subject)) {
      return other.labels.length === 0 || this.isSessionValue(other, 'owner');
    }
    return side.labels.some((label) => {
      if (label.kind !== 'record' || !label.selection.subjects.includes(subject)) return false;
      if (this.ownership.isOwnerField(label)) return this.isSessionValue(other, 'owner');
      if (namesDescription(label.name ?? '')) return false;
      const isParent = label.column !== undefined && this.ownership.pointsToOwned(label.column);
      return this.isSessionValue(other, isParent ? 'parent' : 'key');
    });
  }
}

/** `...(input.all ? {} : { userId })`: the model decides whether the filter is there at all. */
function isOptional(param: Value): boolean {
  const isChoiceAlone = (fact: Fact): boolean =>
    fact.subjects.length > 0 && recordsIn(valuesOfFact(fact)).length === 0;
  const isAbsent = param.atoms.some((it) => isExact(it) && it.value === undefined);
  return isAbsent && guardsOf(param, (it) => !isNullish(it)).some(isChoiceAlone);
}

/** `ids[0]` was checked, and `ids[1]` or all of `ids` is used. */
function isOfAnotherItem(fact: Fact, { subject, path, index }: ProposalLabel): boolean {
  if (!path.includes(ANY_KEY)) return false;
  const checked = choicesBehind(valuesOfFact(fact)).filter((it) => it.subject === subject);
  return checked.length > 0 && checked.every((it) => it.index !== undefined && it.index !== index);
}

/** `is_public = true`, beside the owner's own rows. */
function isFixed(conditions: Condition<Value>[]): boolean {
  return conditions.every((it) => it.kind === 'compare' && choicesIn(it.right.params).length === 0);
}

/** The other ways past an owner check that are fair. */
function needsNoTie(fact: Fact, subject: number): boolean {
  return (
    showsAbsent(fact, subject) ||
    showsNoRecord(fact, subject) ||
    isRoleCheck(fact) ||
    showsOpen(fact)
  );
}

function showsOpen(fact: Fact): boolean {
  const readsRecord = recordsIn(valuesOfFact(fact)).length > 0;
  return isAffirmed(fact) && readsRecord && wordsIn(fact).some(namesOpenness);
}

/** The names of the fields that a fact reads, and the strings in it. */
function wordsIn(fact: Fact): string[] {
  const values = valuesOfFact(fact);
  return [...recordsIn(values).map(({ name = '' }) => name), ...values.flatMap(stringsOf)];
}

/** `session.role === 'admin'`, as the other way past an owner check. */
function isRoleCheck(fact: Fact): boolean {
  if (!isAffirmed(fact) || fact.subjects.length > 0) return false;
  return labelsInAll(valuesOfFact(fact)).some(({ kind }) => kind === 'caller' || kind === 'record');
}

/** A role check that names a role which others lack. */
function isRankCheck(fact: Fact): boolean {
  return isRoleCheck(fact) && wordsIn(fact).some(namesStaff);
}
