import type { Column, Condition, Operand } from '../schema/model.js';
import { isExact } from '../values/atoms.js';
import { union } from '../values/identity.js';
import { onlyConstant } from '../values/read.js';
import type {
  CompareBody,
  Fact,
  Facts,
  Label,
  ProposalLabel,
  RecordLabel,
  Selection,
  Value,
} from '../values/types.js';
import { labelsIn } from '../values/value.js';
import { namesDescription, namesOwner } from '../vocabulary/identity.js';
import { isKey, type OwnershipModel } from './ownership-model.js';
import { choicesIn } from './proposals.js';

/** What shows a claim: a check in code, or a query's own filter. */
export type Proof = Fact | Selection;

const MAX_DEPTH = 6;

/** The first fact that shows something on every path. `isExcused` lets an arm of a choice off. */
export function proofIn(
  facts: Facts,
  shows: (fact: Fact) => boolean,
  isExcused: (fact: Fact) => boolean,
): Fact | undefined {
  for (const fact of facts) {
    if (fact.kind !== 'either') {
      if (shows(fact)) return fact;
      continue;
    }
    const proofs = fact.arms.map((arm) => proofIn(arm, shows, isExcused));
    const isCovered = fact.arms.every(
      (arm, index) => proofs[index] ?? proofIn(arm, isExcused, isExcused),
    );
    const proof = proofs.find((it) => it !== undefined);
    if (isCovered && proof) return proof;
  }
  return undefined;
}

export function flattenFacts(facts: Facts): Fact[] {
  return facts.flatMap((fact) =>
    fact.kind === 'either' ? fact.arms.flatMap(flattenFacts) : [fact],
  );
}

export function valuesOfFact(fact: Fact): Value[] {
  if (fact.kind === 'compare') return [fact.left, fact.right];
  return fact.kind === 'test' || fact.kind === 'vetted' ? [fact.value] : [];
}

export function isSubject(value: Value, subject: number): boolean {
  return choicesIn([value]).some((label) => label.subject === subject);
}

/** The model left the field out, so there is nothing to check. */
export function showsAbsent(fact: Fact, subject: number): boolean {
  return (
    fact.kind === 'test' &&
    !fact.holds &&
    fact.value.labels.some((it) => it.kind === 'proposal' && it.subject === subject)
  );
}

export function sidesOf({ left, right }: CompareBody): [Value, Value][] {
  return [
    [left, right],
    [right, left],
  ];
}

/** The selections that a fact shows to have matched a row. */
export function foundBy(fact: Fact): Selection[] {
  const recordsOf = (value: Value): RecordLabel[] =>
    value.labels.filter((it) => it.kind === 'record');
  if (fact.kind === 'test')
    return fact.holds ? recordsOf(fact.value).map((it) => it.selection) : [];
  if (fact.kind !== 'compare') return [];
  return sidesOf(fact).flatMap(([side, other]) =>
    recordsOf(side)
      .filter((it) =>
        it.derivation === 'count' ? showsSome(fact, side, other) : !/!|not/.test(fact.operator),
      )
      .map((it) => it.selection),
  );
}

function showsSome({ operator, right }: CompareBody, count: Value, other: Value): boolean {
  const number = onlyConstant(other)?.value;
  if (typeof number !== 'number') return operator === '==';
  if (operator === '==' || operator === '!=') return (operator === '==') === number > 0;
  return count === right && (operator === '<' ? number >= 0 : number > 0);
}

/** What the checks on a path show about whose records are touched. */
export class Evidence {
  private depth = 0;

  constructor(
    private readonly ownership: OwnershipModel,
    readonly facts: Facts,
  ) {}

  with(checks: Facts): Evidence {
    if (checks.length === 0) return this;
    const extended = new Evidence(this.ownership, union(this.facts, checks));
    extended.depth = this.depth;
    return extended;
  }

  /** What ties a choice, or the record that it picks, to the session. */
  tieOf({ subject, checks }: ProposalLabel): Fact | undefined {
    if (this.depth >= MAX_DEPTH) return undefined;
    const { facts } = this.with(checks);
    this.depth++;
    const proof = proofIn(
      facts.filter((fact) => fact.subjects.includes(subject)),
      (fact) => fact.subjects.includes(subject) && this.ties(fact, subject),
      (fact) => showsAbsent(fact, subject) || showsNoRecord(fact, subject) || isRoleCheck(fact),
    );
    this.depth--;
    return proof;
  }

  /** All its rows are the caller's. */
  isScoped({ query, args, isScopedClient }: Selection): boolean {
    if (isScopedClient) return true;
    if (query) return this.scopes(query.conditions);
    return args.some((arg) =>
      labelsIn(arg).some(
        (label) => label.kind === 'caller' || (label.kind === 'record' && this.isOwn(label)),
      ),
    );
  }

  isOwn({ selection, checks }: RecordLabel): boolean {
    return this.with(checks).isScoped(selection);
  }

  private scopes(conditions: readonly Condition<Value>[]): boolean {
    return conditions.some((condition) => {
      if (condition.kind === 'any') {
        const open = condition.alternatives.filter((it) => !this.scopes(it));
        return open.length < condition.alternatives.length && open.every(isFixed);
      }
      const { operator, left, right } = condition;
      const isMatch = operator === '=' || operator === 'in';
      return isMatch && left.origins.some(({ column }) => this.isSessionOperand(right, column));
    });
  }

  private isSessionOperand({ isCaller, params }: Operand<Value>, column: Column): boolean {
    if (isCaller) return true;
    const isOwner = this.ownership.isOwnerColumn(column);
    if (!isOwner && namesDescription(column.name)) return false;
    return (
      params.length > 0 &&
      params.every((param) => this.isSessionValue(param, isOwner, isKey(column)))
    );
  }

  /** Against an owner column, anything will do that is neither constant nor the model's. */
  private isSessionValue(value: Value, isOwnerColumn: boolean, isKeyColumn: boolean): boolean {
    const labels = labelsIn(value);
    const isFree = (label: Label): boolean =>
      label.kind === 'proposal'
        ? !this.tieOf(label)
        : label.kind === 'record' && label.selection.subjects.length > 0 && !this.isOwn(label);
    if (labels.some(isFree) || (labels.length === 0 && value.atoms.every(isExact))) return false;
    if (isOwnerColumn || labels.some(({ kind }) => kind === 'caller')) return true;
    return (
      isKeyColumn &&
      labels.some(
        (it) =>
          it.kind === 'outside' ||
          it.kind === 'proposal' ||
          (it.kind === 'record' && this.isOwn(it)),
      )
    );
  }

  private ties(fact: Fact, subject: number): boolean {
    if (fact.kind === 'vetted') return true;
    if (foundBy(fact).some((it) => it.subjects.includes(subject) && this.isScoped(it))) return true;
    if (fact.kind !== 'compare' || (fact.operator !== '==' && fact.operator !== 'in')) return false;
    return sidesOf(fact).some(([side, other]) => {
      if (isSubject(side, subject))
        return other.labels.length === 0 || this.isSessionValue(other, true, true);
      return side.labels.some((label) => {
        if (label.kind !== 'record' || !label.selection.subjects.includes(subject)) return false;
        const name = label.name ?? '';
        const isOwner = label.column
          ? this.ownership.isOwnerColumn(label.column)
          : namesOwner(name);
        return (isOwner || !namesDescription(name)) && this.isSessionValue(other, isOwner, true);
      });
    });
  }
}

/** `is_public = true`, beside the owner's own rows. */
function isFixed(conditions: Condition<Value>[]): boolean {
  return conditions.every((it) => it.kind === 'compare' && choicesIn(it.right.params).length === 0);
}

function showsNoRecord(fact: Fact, subject: number): boolean {
  if (fact.kind !== 'test' || fact.holds) return false;
  return fact.value.labels.some(
    (it) =>
      it.kind === 'record' && it.name === undefined && it.selection.subjects.includes(subject),
  );
}

/** `session.role === 'admin'`, as the other way past an owner check. */
function isRoleCheck(fact: Fact): boolean {
  const isAffirmed =
    fact.kind === 'test'
      ? fact.holds
      : fact.kind === 'compare' && (fact.operator === '==' || fact.operator === 'in');
  return (
    isAffirmed &&
    fact.subjects.length === 0 &&
    valuesOfFact(fact).some(({ labels }) =>
      labels.some(({ kind }) => kind === 'caller' || kind === 'record'),
    )
  );
}
