import { ANY_ATOM } from '../../values/atoms.js';
import { vettedFact } from '../../values/facts.js';
import { type IdSet, setOf, union, without } from '../../values/identity.js';
import { join, joinAll } from '../../values/join.js';
import { limitLabels } from '../../values/label-bounds.js';
import { isChosen, isUntrusted, OUTSIDE, subjectsOf } from '../../values/labels.js';
import { entriesOf } from '../../values/read.js';
import { guarded } from '../../values/refine.js';
import { filterAtoms } from '../../values/transform.js';
import type { Atom, Fact, Label, Value } from '../../values/types.js';
import {
  atomsOf,
  FALSE,
  Holds,
  isNever,
  labelled,
  labelsIn,
  labelsInAll,
  make,
  NEVER,
  Slot,
  STRING,
  UNKNOWN,
} from '../../values/value.js';
import {
  namesAction,
  namesAllowList,
  namesGuard,
  namesHousekeeping,
  namesLogMethod,
  namesLookup,
  namesPredicate,
} from '../../vocabulary/actions.js';
import { namesPointer } from '../../vocabulary/identity.js';
import type { Activation, Invocation } from '../activation.js';
import { relate } from '../conditions/comparisons.js';
import { describeByName } from '../libraries/actions-by-name.js';
import { identifiesSession, lookedUp } from '../libraries/selections.js';
import { emitSink, writtenLabels } from '../libraries/sinks.js';
import { flagFrom } from '../operations/measures.js';
import { isLazyQuery } from '../roles/queries.js';
import { callRecognised } from '../roles/recognised-calls.js';
import { namesInCallee } from '../syntax/callee-names.js';
import { tolerantly } from './tolerance.js';

const ROW_WRITES = new Set(['save', 'update', 'updateOne', 'increment', 'decrement']);

/**
 * A call that cannot be looked into passes on the labels of all that it is given, and calls the
 * functions among them.
 */
export function callUnknown(run: Activation, callee: Value, invocation: Invocation): Value {
  const recognised = callRecognised(run, callee, invocation);
  if (recognised) return recognised;
  const { site, self } = invocation;
  // `pool.query.bind(pool)` is still that method.
  if (
    self?.atoms.every(isLibraryMember) &&
    namesInCallee(run, invocation.node?.callee).at(-1) === 'bind'
  ) {
    return self;
  }
  const args = invocation.args.map((it) =>
    it.atoms.some(isLazyQuery) ? run.awaited(it, site) : it,
  );
  const receiver = self ?? callee;
  const labels = limitLabels(union(labelsInAll([receiver, ...args]), writtenLabels(args)));
  const returned = callCallbacks(run, args, labels, invocation);
  if (!run.isDriven && !args.some(({ holds }) => holds & Holds.text)) {
    return passedOn(labels, returned, invocation);
  }

  const names = namesInCallee(run, invocation.node?.callee);
  const method = names.at(-1) ?? '';
  if (self && namesLogMethod(method)) {
    emitSink(run, 'log', args, site);
    return UNKNOWN;
  }
  const isVerdict = namesPredicate(method) && !namesAllowList(method) && labels.some(isUntrusted);
  if (run.isDriven && isVerdict && !identifiesSession(args)) return flagFrom(labels);
  const special = run.isDriven ? byName(run, names, receiver, { ...invocation, args }) : undefined;
  if (!special) return passedOn(labels, returned, invocation);
  const texts = labels.filter(({ kind }) => kind === 'text');
  return join(labelled(special, texts), returned);
}

function callCallbacks(
  run: Activation,
  args: readonly Value[],
  labels: IdSet<Label>,
  { site, isAwaited, self }: Invocation,
): Value {
  const given = labelled(UNKNOWN, union(withoutInnerOutput(labels, self), [OUTSIDE]));
  for (const collector of args.filter(({ fields }) => fields?.has(Slot.collects))) {
    run.call(collector, { site, args: [given] });
  }
  if (!args.some(({ holds }) => holds & Holds.code)) return NEVER;
  const callBack = (value: Value): Value => {
    const functions = filterAtoms(value, ({ kind }) => kind === 'function');
    if (isNever(functions)) return NEVER;
    const params = [given, given, given];
    const result = isAwaited
      ? run.callBack(functions, params, site)
      : run.defer(functions, params, site);
    return tolerantly(run, () => run.awaited(result, site));
  };
  for (const options of args.filter((it) => atomsOf(it, 'object').every(({ of }) => !of))) {
    for (const [, option] of entriesOf(options)) callBack(option);
  }
  return joinAll(args.map(callBack));
}

/** A method of a model's response does not call back with the output, just because it holds one. */
function withoutInnerOutput(labels: IdSet<Label>, self: Value | undefined): IdSet<Label> {
  if (!self?.fields || !(self.holds & Holds.proposal)) return labels;
  const isWhole = (label: Label): boolean => isChosen(label) && label.path.length === 0;
  return without(labels, without(labelsIn(self).filter(isWhole), self.labels));
}

function passedOn(labels: IdSet<Label>, returned: Value, { args, self }: Invocation): Value {
  // `trace(client)` and `memo(Component)` give back what they wrap.
  const isFunctionCall =
    self?.atoms.every(({ kind }) => kind === 'opaque' || kind === 'library') ?? true;
  const wrapped = isFunctionCall ? args.flatMap(({ atoms }) => atoms.filter(isWrappable)) : [];
  if (labels.length === 0 && wrapped.length === 0 && isNever(returned)) return UNKNOWN;
  return join(make({ atoms: setOf([ANY_ATOM, ...wrapped]), labels }), returned);
}

function isLibraryMember(atom: Atom): boolean {
  return atom.kind === 'library' && !atom.call;
}

function isWrappable(atom: Atom): boolean {
  if (atom.kind === 'library') {
    return atom.state.goesOn && atom.length <= 4 && !atom.state.names('parse');
  }
  return atom.kind === 'function' || atom.kind === 'tool';
}

/** In code that a model drives, the name of an unseen call tells an action, a guard or a lookup. */
function byName(
  run: Activation,
  names: string[],
  receiver: Value,
  { site, args, isAwaited, isNew, node }: Invocation,
): Value | undefined {
  if (isNew) return undefined;
  const method = names.at(-1) ?? '';
  const owner = names.at(-2) ?? '';
  const labels = labelsInAll(args);
  const isScoped = receiver.labels.some(({ kind }) => kind === 'caller');
  const isPointed = labels.some((label) => subjectsOf(label).length > 0);

  if (isAction(method, owner) || isRowWrite(method, receiver)) {
    const named = args.map((value): [string, Value] => ['', value]);
    const self = receiver.labels.some(({ kind }) => kind === 'record') ? [receiver] : [];
    const effect = describeByName(`${owner}${owner && '.'}${method}`, named, args);
    const pointers = [...effect.pointers, ...self];
    run.emit(site, { ...effect, args: [...args, ...self], pointers, isScopedClient: isScoped });
    return UNKNOWN;
  }
  const isAsserted = node?.isDiscarded
    ? !/^(?:can|may|is|has|owns)/.test(method)
    : /^(?:assert|ensure|require)/.test(method);
  const checked = (facts: IdSet<Fact>): Value => {
    if (isAsserted) run.assume(facts);
    return join(guarded(UNKNOWN, facts), FALSE);
  };
  if (isPointed && namesGuard(method) && (identifiesSession(args) || isScoped)) {
    return checked([vettedFact(make({ atoms: UNKNOWN.atoms, labels }), site)]);
  }
  const [subject] = args;
  if (subject && namesAllowList(method) && labelsIn(subject).some(isChosen)) {
    const [isListed] = relate(run, 'in', subject, STRING, site);
    return checked(isListed);
  }
  if (!isPointed) return undefined;
  const hasPointer = labels.some((it) => isChosen(it) && it.path.some(namesPointer));
  const isLookup = namesLookup(method)
    ? Boolean(isAwaited) || hasPointer
    : Boolean(isAwaited) && hasPointer;
  if (isAwaited && !namesHousekeeping(owner) && labels.some(isChosen)) {
    const reason = `\`${names.slice(-2).join('.')}\` is given a model's choice and cannot be looked into.`;
    run.emit(site, { kind: 'gap', reason });
  }
  return isLookup ? lookedUp(site, `${owner} ${method}`, args, isScoped) : undefined;
}

/** `order.save()`, on a row of an ORM whose rows write themselves. */
function isRowWrite(method: string, { labels }: Value): boolean {
  return (
    ROW_WRITES.has(method) && labels.some((it) => it.kind === 'record' && it.name === undefined)
  );
}

function isAction(method: string, owner: string): boolean {
  if (namesHousekeeping(owner) || namesHousekeeping(method)) return false;
  return namesAction(method) || (method === 'create' && namesAction(`create ${owner}`));
}
