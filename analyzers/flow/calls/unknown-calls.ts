import { flatMap } from '../../collections.js';
import { ANY_ATOM } from '../../values/atoms.js';
import { Holds } from '../../values/holds.js';
import { type IdSet, setOf, union, without } from '../../values/identity.js';
import { join, joinAll } from '../../values/join.js';
import { limitLabels } from '../../values/label-bounds.js';
import { isChosen, isUntrusted, OUTSIDE } from '../../values/labels.js';
import { entriesOf } from '../../values/read.js';
import { identifiesSession } from '../../values/selections.js';
import { filterAtoms } from '../../values/transform.js';
import type { Atom, Label, Value } from '../../values/types.js';
import {
  atomsOf,
  isNever,
  labelled,
  labelsIn,
  labelsInAll,
  make,
  NEVER,
  Slot,
  UNKNOWN,
} from '../../values/value.js';
import { namesAllowList, namesLogMethod, namesPredicate } from '../../vocabulary/actions.js';
import type { Activation, Invocation } from '../activation.js';
import { emitSink, writtenLabels } from '../libraries/sinks.js';
import { flagFrom } from '../operations/measures.js';
import { isLazyQuery } from '../roles/queries.js';
import { callRecognised } from '../roles/recognised-calls.js';
import { namesInCallee } from '../syntax/callee-names.js';
import { callByName } from './calls-by-name.js';
import { seededResult } from './seeds.js';
import { tolerantly } from './tolerance.js';

/** A longer library path is something that a client has made, and not the client. */
const MAX_WRAPPED_PATH = 4;

/**
 * A call that cannot be looked into passes on the labels of all that it is given, and calls the
 * functions among them.
 */
export function callUnknown(run: Activation, callee: Value, invocation: Invocation): Value {
  const recognised = callRecognised(run, callee, invocation);
  if (recognised) return recognised;
  const { site, self } = invocation;
  // `pool.query.bind(pool)` is still that method.
  if (self?.atoms.every(isLibraryMember) && isBind(run, invocation)) return self;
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
  const special = run.isDriven
    ? callByName(run, names, receiver, { ...invocation, args })
    : undefined;
  if (!special) {
    const seeded = seededResult(receiver, args);
    return seeded ? join(seeded, returned) : passedOn(labels, returned, invocation);
  }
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
  const wrapped = isFunctionCall ? flatMap(args, ({ atoms }) => atoms.filter(isWrappable)) : [];
  if (labels.length === 0 && wrapped.length === 0 && isNever(returned)) return UNKNOWN;
  return join(make({ atoms: setOf([ANY_ATOM, ...wrapped]), labels }), returned);
}

function isBind(run: Activation, { node }: Invocation): boolean {
  return namesInCallee(run, node?.callee).at(-1) === 'bind';
}

function isLibraryMember(atom: Atom): boolean {
  return atom.kind === 'library' && !atom.call;
}

function isWrappable(atom: Atom): boolean {
  if (atom.kind === 'library') {
    return atom.state.goesOn && atom.length <= MAX_WRAPPED_PATH && !atom.state.names('parse');
  }
  return atom.kind === 'function' || atom.kind === 'tool';
}
