import type { Column, Condition, Operand, Origin, Query, Table } from '../../schema/model.js';
import { isExact, isNullish } from '../../values/atoms.js';
import { guardsOf } from '../../values/facts.js';
import { hashAll, mix, union, without } from '../../values/identity.js';
import { isUntrusted, subjectsOf } from '../../values/labels.js';
import { ANY_KEY } from '../../values/members.js';
import { isKey } from '../../values/queries.js';
import { onlyConstant, onlyString } from '../../values/read.js';
import { identifiesSession, picksByList } from '../../values/selections.js';
import { compareSites } from '../../values/site.js';
import type {
  Fact,
  Facts,
  Label,
  ProposalLabel,
  RecordLabel,
  Selection,
  Value,
} from '../../values/types.js';
import { labelsIn, labelsInAll } from '../../values/value.js';
import { namesDescription } from '../../vocabulary/identity.js';
import { foundBy, isMatch, proofIn, sidesOf, valuesOfFact } from '../checks.js';
import type { OwnershipModel } from '../ownership-model.js';
import { choicesBehind, isSubject, recordsIn } from '../proposals.js';
import { isFairAlternative } from './alternatives.js';
import { isRankCheck, needsNoTie } from './excuses.js';
import { isEquality, type Joined, joinedTo, originsOf, showsJoins, testsIn } from './joins.js';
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

  /** All its rows are the caller's, or at least those that these choices pick. */
  isScoped(selection: Selection, subjects = selection.subjects): boolean {
    if (selection.isScopedClient) return true;
    this.factsId ??= hashAll(1, this.facts);
    const key = subjects.reduce(mix, mix(selection.id, this.factsId));
    return this.search.isScoped(key, () => this.isFiltered(selection, subjects));
  }

  private isFiltered({ query, args }: Selection, subjects: readonly number[]): boolean {
    if (query) return this.scopes(query.conditions) && !this.picksBesideScope(query, subjects);
    return labelsInAll(args).some(
      (label) => label.kind === 'caller' || (label.kind === 'record' && this.isOwn(label)),
    );
  }

  /** `a.id = $1 AND b.user_id = $2`, where nothing joins `a` to `b`. */
  private picksBesideScope(query: Query<Value>, subjects: readonly number[]): boolean {
    const { conditions, operation } = query;
    const tests = testsIn(conditions);
    const aliases = new Set(tests.flatMap(originsOf).map(({ alias }) => alias));
    if (aliases.size < 2 || !showsJoins(query)) return false;
    const isChanged = (table: Table): boolean =>
      table === query.table && (operation === 'update' || operation === 'delete');
    const isBeside = ({ alias, column: { table } }: Origin): boolean =>
      (this.ownership.isOwned(table) || (table.isOpen && isChanged(table))) &&
      !this.scopes(conditions, joinedTo(alias, conditions));
    const isAsked = (label: Label): boolean =>
      subjectsOf(label).some((it) => subjects.includes(it));
    return tests.filter(isEquality).some(({ left, right }) => {
      const picks = labelsInAll(right.params).filter(isAsked);
      return picks.length > 0 && left.origins.some(isBeside) && picks.some((it) => this.isFree(it));
    });
  }

  isOwn(record: RecordLabel): boolean {
    return this.about(record).isScoped(record.selection);
  }

  /** With `among`, only a filter on one of those uses of a table counts. */
  scopes(conditions: readonly Condition<Value>[], among?: Joined): boolean {
    return conditions.some((condition) => {
      if (condition.kind === 'any') {
        const others = condition.alternatives.filter((it) => !this.scopes(it, among));
        const isFair = (arm: Condition<Value>[]): boolean =>
          isFairAlternative(arm, this.ownership) || (among !== undefined && this.scopes(arm));
        return others.length < condition.alternatives.length && others.every(isFair);
      }
      if (!isEquality(condition)) return false;
      return condition.left.origins.some(
        ({ column, alias }) =>
          (!among || among.has(alias)) && this.isSessionOperand(condition.right, column),
      );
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
      (isCounted || !picksByList(selection, subject)) && this.isScoped(selection, [subject]);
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
