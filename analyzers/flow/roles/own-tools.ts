import {
  APPROVAL_FIELDS,
  COMMON_SCHEMA_FIELDS,
  DEFINITION_FIELDS,
  HANDLER_FIELDS,
  OWN_TOOLS,
  ownTool,
  ROUTE_FIELDS,
  TOOL_SCHEMA_FIELDS,
} from '../../libraries/agents/own-tools.js';
import type { FunctionDef } from '../../lower/ir.js';
import type { Site } from '../../values/site.js';
import type { FunctionAtom, Value } from '../../values/types.js';
import { atomsOf, UNKNOWN } from '../../values/value.js';
import { namesContext } from '../../vocabulary/identity.js';
import type { Activation, Invocation } from '../activation.js';
import { type Deed, stands } from '../calls/frames.js';
import { libraryAtom } from '../libraries/library-values.js';
import { applyTool } from './tools.js';

interface Declaration {
  readonly object: Value;
  readonly site: Site;
}

/**
 * Objects that look like tools. One whose handler nothing is seen to call is taken for a tool,
 * since a registry or a loader that cannot be followed is the likeliest reason.
 */
export class OwnTools {
  private readonly byHandler = new Map<FunctionDef, Declaration & Deed>();

  note(run: Activation, object: Value, site: Site): void {
    const definition = definitionOf(object);
    const handler = definition && handlerOf(object);
    if (!handler || !describesInput(run, definition)) return;
    // What a helper makes of a declaration, with the checks that it adds, takes its place.
    const wrapped = handler.captures
      .flatMap((it) => handlerOf(it) ?? atomsOf(it, 'function'))
      .filter(({ def }) => def !== handler.def && this.declarationOf(def));
    for (const { def } of wrapped.length > 0 ? wrapped : [handler]) {
      this.byHandler.set(def, { object, site, frame: run.frame, run: run.frame.runs });
    }
  }

  declarationOf(handler: FunctionDef): Value | undefined {
    return this.find(handler)?.object;
  }

  private find(handler: FunctionDef): Declaration | undefined {
    const declared = this.byHandler.get(handler);
    return declared && stands(declared) ? declared : undefined;
  }

  /** Analyses a function as a tool's handler, if it is one. */
  enter(run: Activation, def: FunctionDef): boolean {
    const declared = this.find(def);
    if (!declared) return false;
    if (!asksSometimes(declared.object)) return declareTool(run, declared) !== undefined;
    const reason =
      'This looks like a tool, but the code that asks for its approval cannot be seen.';
    run.emit(declared.site, { kind: 'gap', reason });
    return false;
  }
}

/** `createTool({ description, execute })`, from an SDK that has no model. */
export function callToolMaker(
  run: Activation,
  name: string,
  { args: [object], site }: Invocation,
): Value | undefined {
  if (!object?.fields?.has('description') || !/tool$/i.test(name) || !handlerOf(object)) {
    return undefined;
  }
  return declareTool(run, { object, site });
}

function declareTool(run: Activation, { object, site }: Declaration): Value | undefined {
  const state = run.program.paths.start(OWN_TOOLS, '');
  const takesContextFirst = namesContext(handlerOf(object)?.def.params[0]?.name ?? '');
  const role = takesContextFirst ? { ...ownTool, params: ['$session', '$arguments'] } : ownTool;
  const call = { run, site, args: [object], receiver: UNKNOWN, isDiscarded: false };
  return state && applyTool({ ...call, library: OWN_TOOLS, atom: libraryAtom(state) }, role);
}

/** What such a function's answer leads to is up to the code that runs the tool. */
function asksSometimes({ fields }: Value): boolean {
  return APPROVAL_FIELDS.some(
    (name) => atomsOf(fields?.get(name) ?? UNKNOWN, 'function').length > 0,
  );
}

function definitionOf(object: Value): Value | undefined {
  if (object.fields?.has('description')) return object;
  for (const name of DEFINITION_FIELDS) {
    const part = object.fields?.get(name);
    if (part?.fields?.has('description')) return part;
  }
  return undefined;
}

function handlerOf({ fields }: Value): FunctionAtom | undefined {
  return HANDLER_FIELDS.flatMap((name) => atomsOf(fields?.get(name) ?? UNKNOWN, 'function'))[0];
}

function describesInput({ file, program }: Activation, { fields }: Value): boolean {
  const has = (name: string): boolean => fields?.has(name) === true;
  if (ROUTE_FIELDS.some(has)) return false;
  if (TOOL_SCHEMA_FIELDS.some(has)) return true;
  if (!COMMON_SCHEMA_FIELDS.some(has)) return false;
  return /tool/i.test(file.path) || mentionsTools(program.project.textOf(file.path));
}

export function mentionsTools(text: string): boolean {
  return /[tT]ools?\b/.test(text);
}
