import { flatMap } from '../../collections.js';
import { Holds } from '../../values/holds.js';
import { carriesText, subjectsOf } from '../../values/labels.js';
import type { Fact, Value } from '../../values/types.js';
import { Slot } from '../../values/value.js';
import { type Effect, valuesOfEffect } from '../effects.js';
import { callsBack } from './cargo.js';
import { holdsOf, type Summarised } from './frames.js';

/** A value with more labels than this is a mixture, and not one field of a proposal or row. */
const MAX_LABELS_OF_FIELD = 3;

const MAX_LIGHT_STEPS = 100;

/** The effects that count as using a choice, whatever they hold. */
const CHOICE_USES = new Set<Effect['kind']>(['publish', 'dispatch', 'authorises', 'gap']);

/** What one function has cost and shown so far. Costs are counted in steps, so results repeat. */
export interface Usage {
  contexts: number;
  /** With those of its callees. */
  steps: number;
  /** Its own. */
  work: number;
  /** Its own, in the first run of each context that brings a model's choices. */
  choiceSteps: number;
  readonly running: Summarised[];
  latest: Summarised | undefined;
  isAbandoned: boolean;
  isMutator: boolean;
  /** Stand-ins have been lost in its result, so it is given no more of them. */
  refusesStandIns: boolean;
  /** What its earlier runs showed has decided how much a call's frame is given. */
  isSecondGuessed: boolean;
  /** The position of the argument whose parts it calls itself with. */
  walked: number | undefined;
  /** It has built objects under computed keys as it walked. */
  isCopier: boolean;
  /** How many runs were given something telling, and whether any run did more than compute. */
  tellingRuns: number;
  hasEffects: boolean;
  /** It has called a function that lay somewhere in its inputs. */
  callsBack: boolean;
  /** How many runs a model drove, and whether any did something that a containment rule reads. */
  drivenRuns: number;
  acts: boolean;
  /** How many runs were given a model's choices, and whether any did more than pass them on. */
  choiceRuns: number;
  usesChoices: boolean;
}

export function newUsage(): Usage {
  return {
    contexts: 0,
    steps: 0,
    work: 0,
    choiceSteps: 0,
    running: [],
    latest: undefined,
    isAbandoned: false,
    isMutator: false,
    refusesStandIns: false,
    isSecondGuessed: false,
    walked: undefined,
    isCopier: false,
    tellingRuns: 0,
    hasEffects: false,
    callsBack: false,
    drivenRuns: 0,
    acts: false,
    choiceRuns: 0,
    usesChoices: false,
  };
}

/** Each of its contexts has taken few steps, as those of an assertion or a clamp do. */
export function isLight({ steps, contexts }: Usage): boolean {
  return steps <= contexts * MAX_LIGHT_STEPS;
}

/** Notes what a finished run shows of its function. */
export function learnFrom(frame: Summarised, usage: Usage): void {
  usage.isMutator ||= frame.summary.mutations.length > 0;
  frame.hasEffects ||= frame.effects.some(isVisible);
  usage.hasEffects ||= frame.hasEffects;
  const seemsIdle = !usage.hasEffects || (frame.isDriven && !usage.usesChoices);
  usage.callsBack ||= seemsIdle && callsBack(frame);
  if (holdsOf(frame) & Holds.telling) usage.tellingRuns++;
  if (!frame.isDriven) return;
  frame.acts ||= frame.effects.some(isAct);
  frame.usesChoices ||= frame.effects.some(usesChoice) || checksChoice(frame.summary.result);
  frame.usesStandIns ||= (holdsOf(frame) & Holds.standIn) !== 0 && frame.effects.some(usesStandIn);
  usage.drivenRuns++;
  usage.acts ||= frame.acts;
  if (!(holdsOf(frame) & Holds.proposal)) return;
  usage.choiceRuns++;
  usage.usesChoices ||= frame.usesChoices;
}

function isVisible(effect: Effect): boolean {
  if (effect.kind === 'call') return (effect.frame as Summarised).hasEffects;
  return effect.kind !== 'return' && effect.kind !== 'sink';
}

function isAct(effect: Effect): boolean {
  if (effect.kind === 'call') return (effect.frame as Summarised).acts;
  return effect.kind !== 'return' && effect.kind !== 'sink' && effect.kind !== 'source';
}

function usesChoice(effect: Effect): boolean {
  const holdsChoice = ({ holds }: Value): boolean => (holds & Holds.proposal) !== 0;
  switch (effect.kind) {
    case 'call':
      return (
        (effect.frame as Summarised).usesChoices && (holdsOf(effect.frame) & Holds.proposal) !== 0
      );
    case 'action':
      return effect.args.some(holdsChoice);
    case 'query':
      return (
        effect.selection.subjects.length > 0 ||
        effect.query.writes.some(({ value }) => value.params.some(holdsChoice)) ||
        effect.query.opaqueWrites.some(holdsChoice)
      );
    default:
      return CHOICE_USES.has(effect.kind);
  }
}

function usesStandIn(effect: Effect): boolean {
  if (effect.kind === 'call') return (effect.frame as Summarised).usesStandIns;
  return valuesOfEffect(effect).some(({ holds }) => holds & Holds.standIn);
}

/** It is a guard: it compares a choice with something else, and its result says how that came out. */
function checksChoice(result: Value): boolean {
  const outcome = result.fields?.get(Slot.awaited) ?? result;
  const baked = flatMap(outcome.labels, (label) => ('checks' in label ? label.checks : []));
  return [...(outcome.guards?.values() ?? []), baked].flat().some(isGuard);
}

function isGuard(fact: Fact): boolean {
  if (fact.subjects.length === 0) return false;
  if (fact.kind === 'test') {
    // `orThrow(await find(id))` shows that the query found a row.
    return (
      fact.holds && fact.value.labels.some((it) => it.kind === 'record' && it.name === undefined)
    );
  }
  if (fact.kind === 'either') return fact.arms.flat().some(isGuard);
  if (fact.kind !== 'compare') return true;
  const isPicked = ({ labels }: Value): boolean =>
    labels.some(
      (it) => subjectsOf(it).length > 0 && 'derivation' in it && it.derivation === 'exact',
    );
  const isProse = ({ labels }: Value): boolean =>
    labels.some(carriesText) || labels.length > MAX_LABELS_OF_FIELD;
  return [fact.left, fact.right].some((side) => isPicked(side) && !isProse(side));
}
