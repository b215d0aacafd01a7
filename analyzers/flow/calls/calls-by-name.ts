import { quoted } from '../../prose.js';
import { vettedFact } from '../../values/facts.js';
import type { IdSet } from '../../values/identity.js';
import { join } from '../../values/join.js';
import { isChosen, subjectsOf } from '../../values/labels.js';
import { guarded } from '../../values/refine.js';
import { CLAIM, identifiesSession, lookedUp } from '../../values/selections.js';
import type { Fact, Value } from '../../values/types.js';
import { FALSE, labelsIn, labelsInAll, make, STRING, UNKNOWN } from '../../values/value.js';
import {
  namesAction,
  namesAllowList,
  namesAnswer,
  namesAssertion,
  namesGuard,
  namesHousekeeping,
  namesLookup,
  namesQuestion,
  namesRunState,
} from '../../vocabulary/actions.js';
import { namesPointer } from '../../vocabulary/identity.js';
import type { Activation, Invocation } from '../activation.js';
import { relate } from '../conditions/comparisons.js';
import { describeByName, unnamed } from '../libraries/actions-by-name.js';
import { expiresSoon, isClaim, isRelease, releaseOf } from './key-stores.js';

const ROW_WRITES = new Set(['save', 'update', 'updateOne', 'increment', 'decrement']);

/** In code that a model drives, the name of an unseen call tells an action, a guard or a lookup. */
export function callByName(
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
    const self = receiver.labels.some(({ kind }) => kind === 'record') ? [receiver] : [];
    const effect = describeByName(`${owner}${owner && '.'}${method}`, unnamed(args), args);
    const pointers = [...effect.pointers, ...self];
    run.emit(site, { ...effect, args: [...args, ...self], pointers, isScopedClient: isScoped });
    return UNKNOWN;
  }
  const isAsserted = node?.isDiscarded ? !namesQuestion(method) : namesAssertion(method);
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
  if (isClaim(method, args)) {
    if (expiresSoon(args.slice(2))) run.emit(site, releaseOf(args.slice(0, 1)));
    return lookedUp(site, CLAIM, args.slice(0, 1), isScoped);
  }
  if (isPointed && isRelease(method, args)) run.emit(site, releaseOf(args));
  if (!isPointed) return undefined;
  const hasPointer = labels.some((it) => isChosen(it) && it.path.some(namesPointer));
  const isLookup = namesLookup(method)
    ? Boolean(isAwaited) || hasPointer
    : Boolean(isAwaited) && hasPointer;
  if (isAwaited && !namesHousekeeping(owner) && labels.some(isChosen)) {
    const reason = `${quoted(names.slice(-2).join('.'))} is given a model's choice and cannot be looked into.`;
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
  if (namesRunState(owner) && namesAnswer(method)) return false;
  if (namesHousekeeping(owner) || namesHousekeeping(method)) return false;
  return namesAction(method) || (method === 'create' && namesAction(`create ${owner}`));
}
