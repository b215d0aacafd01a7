import { opaqueAtom } from '../../values/atoms.js';
import { join } from '../../values/join.js';
import type { Site } from '../../values/site.js';
import type { Value } from '../../values/types.js';
import { atomsOf, constant, NEVER, NUMBER, single, UNKNOWN } from '../../values/value.js';
import type { Activation } from '../activation.js';
import { AMBIENT, packageValue } from '../libraries/library-values.js';

const GLOBAL_OBJECTS = new Set(['globalThis', 'global', 'window', 'self']);
const PREFIX = `${AMBIENT}#`;

/** A name that the file does not declare: a library's, the language's, or unknown. */
export function ambientValue(run: Activation, name: string, site: Site): Value {
  if (GLOBAL_OBJECTS.has(name)) return single(opaqueAtom('foreign', PREFIX));
  if (name === 'Infinity' || name === 'NaN') return NUMBER;
  const { paths, assignedProperties, shared } = run.program;
  if (!paths.ofImport(AMBIENT)?.names(name)) {
    const assigned = assignedProperties.has(name) ? run.read(shared.channel(PREFIX + name)) : NEVER;
    return join(single(opaqueAtom('foreign', PREFIX + name)), assigned);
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
  if (owner === `${PREFIX}Symbol` && key !== 'for') return constant(`@${key}`);
  return owner === `${PREFIX}process` && key === 'env' ? UNKNOWN : undefined;
}

/** `JSON.parse`, for the name of a foreign value that is one of the language's own. */
export function builtinName(name: string | undefined): string | undefined {
  return name?.startsWith(PREFIX) ? name.slice(PREFIX.length) : undefined;
}

/** `globalThis.name = value`. */
export function writeAmbient(run: Activation, object: Value, name: string, value: Value): void {
  if (!atomsOf(object, 'opaque').some((atom) => atom.name === PREFIX)) return;
  const { shared } = run.program;
  shared.store(shared.channel(PREFIX + name), value);
}

export function isBuiltinFunction({ atoms }: Value): boolean {
  // `Reflect` is no function, and has an `apply` of its own.
  return atoms.some(
    (it) => it.kind === 'opaque' && /^(?!Reflect$)\w/.test(builtinName(it.name) ?? ''),
  );
}
