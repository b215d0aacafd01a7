import type { CallExpression, Expression } from '../../lower/ir.js';
import { isArray, isText, mayBeArray, mayBeFalsy, mayBeTruthy } from '../../values/atoms.js';
import { Holds } from '../../values/holds.js';
import { isConstant } from '../../values/read.js';
import { filterAtoms } from '../../values/transform.js';
import type { Atom, Primitive, Value } from '../../values/types.js';
import { isNever, NEVER, Slot, withField } from '../../values/value.js';
import type { Activation } from '../activation.js';
import { type Listing, listingIn } from '../libraries/listings.js';
import { ancestryOf } from '../operations/class-members.js';
import { withoutWords } from '../operations/measures.js';
import { isPath } from '../operations/mutation.js';
import { isWrapperClass } from '../operations/wrappers.js';
import { assumeToolRequest } from '../roles/rpc-tools.js';
import { State } from '../state.js';
import { couldBe, surelyIs, typeNameOf } from './comparisons.js';

type Comparison = Extract<Expression, { kind: 'binary' }>;
type Refinement = (value: Value) => Value;
export type AtomFilter = (atom: Atom) => boolean;

const EQUALITY = /^[!=]==?$/;
const WORDLESS_TYPES = new Set<Primitive>(['number', 'bigint', 'boolean', 'undefined']);

/** Drops from a tested variable what each outcome of the test rules out. */
export function narrow(run: Activation, test: Expression, states: [State, State]): void {
  const listing = listingIn(test);
  if (listing) {
    narrowToListed(run, listing, states[listing.side]);
    assumeToolRequest(run, listing.subject, listing.allowed, states[listing.side]);
  }
  if (test.kind === 'call') narrowByCall(run, test, states);
  else if (test.kind !== 'binary') refineBoth(test, states, keeping(mayBeTruthy), falsyPart);
  else if (test.operator === 'instanceof') narrowByClass(run, test, states);
  else if (EQUALITY.test(test.operator)) narrowByEquality(test, states);
}

/** In a state where a variable equals a constant, it holds nobody's words. */
export function narrowToConstant(state: State, subject: Expression, constant: Value): void {
  if (isConstant(constant)) refine(state, subject, withoutWords, Holds.text);
}

function narrowToListed(run: Activation, { subject, allowed, among }: Listing, state: State): void {
  const unlessListed: Refinement = (value) => {
    if (!(value.holds & Holds.text) || !isNamedOrListed(allowed)) return value;
    run.state = state;
    const members = among(run.evaluate(allowed));
    return !isNever(members) && isConstant(members) ? withoutWords(value) : value;
  };
  refine(state, subject, unlessListed, Holds.text);
}

function narrowByCall(
  run: Activation,
  { callee, args: [subject] }: CallExpression,
  states: [State, State],
): void {
  if (!subject || subject.kind === 'spread') return;
  if (callee.kind !== 'member') {
    narrowByGuard(run, callee, subject, states);
  } else if (callee.key === 'isArray' && callee.object.kind === 'ambient') {
    refineBoth(
      subject,
      states,
      keeping(mayBeArray),
      keeping((it) => !isArray(it)),
    );
  }
}

/** A guard such as `isWrapped(title)` is asked again, about the wrapper alone. */
function narrowByGuard(
  run: Activation,
  guard: Expression,
  subject: Expression,
  states: [State, State],
): void {
  const unlessNever =
    (isPossible: AtomFilter, state: State): Refinement =>
    (value) => {
      if (!(value.holds & Holds.wrapper) || !isNamedOrListed(guard)) return value;
      const wrapper = filterAtoms(value, ({ kind }) => kind === 'wrapper');
      if (isNever(wrapper) || wrapper === value) return value;
      run.state = state.fork();
      const verdict = run.call(run.evaluate(guard), { site: run.site(guard), args: [wrapper] });
      return verdict.atoms.some(isPossible)
        ? value
        : filterAtoms(value, ({ kind }) => kind !== 'wrapper');
    };
  refineBoth(
    subject,
    states,
    unlessNever(mayBeTruthy, states[0]),
    unlessNever(mayBeFalsy, states[1]),
  );
}

function isNamedOrListed(node: Expression): boolean {
  if (node.kind === 'array') return node.items.every(({ kind }) => kind === 'literal');
  return (
    node.kind === 'literal' || node.kind === 'import' || node.kind === 'closure' || isPath(node)
  );
}

function narrowByClass(run: Activation, test: Comparison, states: [State, State]): void {
  if (test.right.kind !== 'import' && !isPath(test.right)) return;
  const unless =
    (verdict: boolean, state: State): Refinement =>
    (value) => {
      if (!(value.holds & Holds.wrapper)) return value;
      run.state = state;
      const type = run.evaluate(test.right);
      return filterAtoms(value, (atom) => isInstanceOf(run, atom, type) !== verdict);
    };
  refineBoth(test.left, states, unless(false, states[0]), unless(true, states[1]));
}

/** Undefined when it may be either. */
export function isInstanceOf(run: Activation, atom: Atom, type: Value): boolean | undefined {
  const [only] = type.atoms;
  if (!only || type.atoms.length > 1) return undefined;
  if (atom.kind === 'wrapper') return isWrapperClass(only);
  if (atom.kind === 'constant' || isText(atom)) return false;
  if (atom.kind !== 'object' || !atom.of || only.kind !== 'class') return undefined;
  if (ancestryOf(atom.of).some(({ def }) => def === only.def)) return true;
  // A long-lived instance may stand for any subclass of its declared type.
  return atom.ref === 0 || run.program.shared.isShared(atom.ref) ? undefined : false;
}

function narrowByEquality({ left, right, operator }: Comparison, states: [State, State]): void {
  const [subject, other] = left.kind === 'literal' ? [right, left] : [left, right];
  if (other.kind !== 'literal' && other.kind !== 'undefined') return;
  const constant = other.kind === 'literal' ? other.value : undefined;
  const sides: [State, State] = operator.startsWith('!') ? [states[1], states[0]] : states;
  if (subject.kind !== 'unary') {
    const isLoose = operator.length === 2;
    const equal = keeping((atom) => couldBe(atom, constant, isLoose));
    const unequal = keeping((atom) => !surelyIs(atom, constant, isLoose));
    refineBoth(subject, sides, equal, unequal);
  } else if (subject.operator === 'typeof') {
    const typed = keeping((atom) => (typeNameOf(atom) ?? constant) === constant);
    const same: Refinement = WORDLESS_TYPES.has(constant) ? (it) => withoutWords(typed(it)) : typed;
    refineBoth(
      subject.operand,
      sides,
      same,
      keeping((atom) => typeNameOf(atom) !== constant),
    );
  }
}

function keeping(filter: AtomFilter): Refinement {
  return (value) => filterAtoms(value, filter);
}

function falsyPart(value: Value): Value {
  return withoutWords(filterAtoms(value, mayBeFalsy));
}

function refineBoth(
  subject: Expression,
  [first, second]: [State, State],
  inFirst: Refinement,
  inSecond: Refinement,
): void {
  refine(first, subject, inFirst);
  refine(second, subject, inSecond);
}

/** Copying an object to narrow one field only pays off when that field `holds` something. */
function refine(
  state: State,
  place: Expression,
  refinement: Refinement,
  holds: number = Holds.wrapper,
): void {
  if (place.kind === 'local' || place.kind === 'boxed') {
    const value = state.slots[place.slot];
    if (!value) return;
    const refined =
      place.kind === 'local' ? refinement(value) : refineField(value, Slot.box, refinement, holds);
    if (!isNever(refined)) state.set(place.slot, refined);
  } else if (place.kind === 'member') {
    const { object, key } = place;
    if (typeof key === 'string') {
      refine(state, object, (it) => refineField(it, key, refinement, holds), holds);
    }
  }
}

function refineField(object: Value, key: string, refinement: Refinement, holds: number): Value {
  const field = object.fields?.get(key);
  const refined = field && field.holds & holds ? refinement(field) : NEVER;
  return isNever(refined) ? object : withField(object, key, refined);
}
