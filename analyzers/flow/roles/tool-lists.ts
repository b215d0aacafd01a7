import { HANDLER_FIELDS } from '../../libraries/agents/own-tools.js';
import type { FunctionDef } from '../../lower/ir.js';
import { functionAtom } from '../../values/atoms.js';
import { Holds } from '../../values/holds.js';
import { setOf } from '../../values/identity.js';
import type { Atom, FunctionAtom, Value } from '../../values/types.js';
import { atomsOf, remake, withField } from '../../values/value.js';
import type { OwnTools } from './own-tools.js';

/** One member of a list of tools, all of which one call registers. */
export interface ListedTool {
  readonly declaration: Value;
  /** What the call was given, as it is for this member alone. */
  readonly handler: Value;
}

/** How many closures and objects may lie between a registered handler and the declared one. */
const MAX_DEPTH = 4;

/** A loop over a long list runs once for all its members. This takes them apart again. */
export function toolsMergedIn(handler: Value, ownTools: OwnTools): ListedTool[] {
  const declaredIn = (value: Value): FunctionAtom[] =>
    atomsOf(value, 'function').filter(({ def }) => ownTools.declarationOf(def));
  const mergedIn = (value: Value, depth: number): FunctionDef[] => {
    if (!(value.holds & Holds.code) || depth > MAX_DEPTH) return [];
    const defs = new Set(declaredIn(value).map(({ def }) => def));
    return defs.size > 1 ? [...defs] : partsOf(value).flatMap((it) => mergedIn(it, depth + 1));
  };

  const merged = new Set(mergedIn(handler, 0));
  return [...merged].flatMap((def) => {
    const declaration = ownTools.declarationOf(def);
    if (!declaration) return [];
    const isOther = (atom: Atom): boolean =>
      atom.kind === 'function' && atom.def !== def && merged.has(atom.def);
    const isDeclaration = (value: Value): boolean =>
      handlersOf(value).some(([, it]) => declaredIn(it).some((atom) => atom.def === def));
    const narrow = (value: Value, depth: number): Value => {
      if (!(value.holds & Holds.code) || depth > MAX_DEPTH) return value;
      if (isDeclaration(value) && isDeclaration(declaration)) return declaration;
      const inner = (part: Value): Value => narrow(part, depth + 1);
      const atoms = value.atoms.filter((it) => !isOther(it)).map((it) => withCaptures(it, inner));
      return handlersOf(value).reduce(
        (object, [name, it]) => withField(object, name, inner(it)),
        remake(value, { atoms: setOf(atoms) }),
      );
    };
    return { declaration, handler: narrow(handler, 0) };
  });
}

function partsOf(value: Value): Value[] {
  return [
    ...atomsOf(value, 'function').flatMap(({ captures }) => captures),
    ...handlersOf(value).map(([, it]) => it),
  ];
}

function handlersOf({ fields }: Value): [string, Value][] {
  return [...(fields ?? [])].filter(([name]) => HANDLER_FIELDS.includes(name));
}

function withCaptures(atom: Atom, change: (capture: Value) => Value): Atom {
  if (atom.kind !== 'function') return atom;
  const { def, site, captures, self, bound } = atom;
  return functionAtom(def, site, captures.map(change), self, bound);
}
