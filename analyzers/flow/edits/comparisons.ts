import { hashAll, mix } from '../../values/identity.js';
import type { Summarised } from '../calls/frames.js';
import type { Usage } from '../calls/usage.js';
import type { Effect } from '../effects.js';

/** From a list of effects down to the values in a call's inputs. */
const EFFECT_DEPTH = 4;

/** What has been learnt of a function, on which the sharing of its frames rests. */
export function lessonsOf(learner: Usage | Summarised): string {
  const { hasEffects, acts, usesChoices } = learner;
  const habits =
    'isMutator' in learner ? [learner.isMutator, learner.callsBack] : [learner.usesStandIns];
  return [hasEffects, acts, usesChoices, ...habits].join();
}

/** All that its callers take from a frame. */
export function outcomeOf({ summary, writes }: Summarised): string {
  const { result, thrown, mutations, parameterUpdates } = summary;
  const changes = mutations.map(({ refs, change, isCertain }) => [
    refs.reduce(mix, change.value.id),
    change.kind === 'set' ? change.key : change.kind,
    isCertain,
  ]);
  const values = [result, thrown, ...parameterUpdates.values(), ...(writes?.values() ?? [])];
  return [hashAll(0, values), changes, [...parameterUpdates.keys()]].join();
}

export function areAlike(before: readonly Effect[], now: readonly Effect[]): boolean {
  return isAlike(before, now, EFFECT_DEPTH);
}

/** Whatever has an id is known by it. A frame or a catalogue is like itself alone. */
function isAlike(a: unknown, b: unknown, depth: number): boolean {
  if (a === b) return true;
  if (!isRecord(a) || !isRecord(b)) return false;
  if ('id' in a && a.kind !== 'dispatch') return a.id === b.id;
  const isData = Array.isArray(a) || (a.constructor === Object && !('summary' in a));
  const fields = Object.keys(a);
  return (
    isData &&
    depth > 0 &&
    fields.length === Object.keys(b).length &&
    fields.every((field) => isAlike(a[field], b[field], depth - 1))
  );
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}
