import { opaqueAtom } from '../values/atoms.js';
import type { Site } from '../values/site.js';
import type { Value } from '../values/types.js';
import { NUMBER, single, UNKNOWN } from '../values/value.js';
import type { Activation } from './activation.js';
import { AMBIENT, packageValue } from './library-values.js';

const GLOBAL_OBJECTS = new Set(['globalThis', 'global', 'window', 'self']);
const PREFIX = `${AMBIENT}#`;

/** A name that the file does not declare: a library's, the language's, or unknown. */
export function ambientValue(run: Activation, name: string, site: Site): Value {
  if (GLOBAL_OBJECTS.has(name)) return single(opaqueAtom('foreign', PREFIX));
  if (name === 'Infinity' || name === 'NaN') return NUMBER;
  if (!run.program.paths.ofImport(AMBIENT)?.names(name)) {
    return single(opaqueAtom('foreign', PREFIX + name));
  }
  return run.member(packageValue(run.program, AMBIENT), name, site);
}

export function ambientMember(
  run: Activation,
  owner: string,
  key: string,
  site: Site,
): Value | undefined {
  if (owner === PREFIX) return ambientValue(run, key, site);
  return owner === `${PREFIX}process` && key === 'env' ? UNKNOWN : undefined;
}

/** `JSON.parse`, for the name of a foreign value that is one of the language's own. */
export function builtinName(name: string | undefined): string | undefined {
  return name?.startsWith(PREFIX) ? name.slice(PREFIX.length) : undefined;
}
