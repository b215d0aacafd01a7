import { opaqueAtom } from '../../values/atoms.js';
import { has } from '../../values/identity.js';
import type { Value } from '../../values/types.js';
import { atomsOf, single } from '../../values/value.js';
import type { Activation, Invocation } from '../activation.js';
import { methodOf } from '../operations/class-members.js';
import { emitSink } from '../libraries/sinks.js';

const LEVELS = ['info', 'warn', 'error'];
const MAX_MEMBERS = 16;
const LOGGER_ATOM = opaqueAtom('foreign', 'a logger');
const LOGGER = single(LOGGER_ATOM);

/**
 * A project's own logger is taken for what its shape says. It is passed nearly everywhere and
 * given nearly everything, so following it would cost more than all the rest.
 */
export function unlessLogger(object: Value): Value {
  const { fields } = object;
  const isMethod = (name: string): boolean =>
    methodOf(object, name) !== undefined || fields?.get(name)?.atoms[0]?.kind === 'function';
  const members = (fields?.size ?? 0) + (atomsOf(object, 'object')[0]?.of?.members.size ?? 0);
  return members <= MAX_MEMBERS && LEVELS.every(isMethod) ? LOGGER : object;
}

/** Undefined when it is no logger, or when it is asked to run a callback. */
export function callLogger(
  run: Activation,
  object: Value,
  { args, site }: Invocation,
): Value | undefined {
  if (!has(object.atoms, LOGGER_ATOM) || args.some(({ atoms }) => atoms[0]?.kind === 'function')) {
    return undefined;
  }
  emitSink(run, 'log', args, site);
  return LOGGER;
}
