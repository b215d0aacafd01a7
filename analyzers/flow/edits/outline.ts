import type { FunctionDef, Module, Type } from '../../lower/ir.js';
import { siteOf, type SourceFile } from '../../values/site.js';

/**
 * A file's code, printed without the offsets and indices that an edit elsewhere in it would move.
 * Equal prints before and after an edit mean that the analysis need not look again.
 */
export interface Outline {
  /** By a key that holds all that its closures depend on. */
  functions: Map<string, FunctionOutline>;
  /** By slot: a name that no other of the module's variables has. */
  variables: string[];
  /** By exported name. */
  exports: Map<string, string>;
  /** The types that other files can name or find an implementer of, by their prints. */
  types: Map<string, Type>;
  /** What an edit may not change. */
  fixed: string;
}

export interface FunctionOutline {
  def: FunctionDef;
  /** What its callers depend on. */
  header: string;
  code: string;
}

type Node = Partial<Record<string, unknown>>;

export function outlineOf(file: SourceFile): Outline {
  const { module } = file;
  const slots = module.functions[0]?.slots ?? [];
  const variables = distinctNames(slots);
  const keys = module.functions.map((def) => keyOf(def, file));
  const imports = new Map(module.imports.map((entry) => [entry.local, entry]));

  function withoutPlaces(this: Node, field: string, value: unknown): unknown {
    if (typeof value !== 'number') {
      const isTypeName = field === 'path' && Array.isArray(value);
      if (!isTypeName) return value;
      const name = String(value[0]);
      return [value.join(), imports.get(name), this.kind === 'typeof' && slots.includes(name)];
    }
    // What a tag marks is the source of its text.
    if (field === 'start' && this.tags) return idOf(this);
    if (field === 'start' || field === 'end') return undefined;
    if (field === 'function' || field === 'constructorFunction') return keys[value];
    if (field === 'index') return module.imports[value];
    const isVariable = field === 'slot' && (this.kind === 'global' || this.kind === 'class');
    return isVariable ? variables[value] : value;
  }
  function withSites(this: Node, field: string, value: unknown): unknown {
    return field === 'start' ? idOf(this) : withoutPlaces.call(this, field, value);
  }
  const idOf = ({ start, end }: Node): number =>
    siteOf(file, { start: Number(start), end: Number(end) }).id;
  const print = (part: unknown): string => JSON.stringify(part, withoutPlaces);

  const functions = module.functions.map((def, index): [string, FunctionOutline] => {
    const { params, body, boxes, isAsync, isGenerator, returns, thisSlot, argumentsSlot } = def;
    const header = print([params, thisSlot === undefined, argumentsSlot === undefined]);
    const parts = [params, body, def.slots, def.captures, boxes, isAsync, isGenerator, returns];
    return [keys[index] ?? '', { def, header, code: JSON.stringify(parts, withSites) }];
  });
  const exports = module.exports.map((it): [string, string] => [
    it.exported,
    it.kind === 'local' ? [it.local, it.slot === undefined].join() : print(it),
  ]);
  return {
    functions: new Map(functions),
    variables,
    exports: new Map(exports),
    types: new Map(typesOf(module).map(([what, type]) => [print(what), type])),
    fixed: print([
      module.classes,
      module.types.filter(({ parameters }) => parameters.length > 0),
      module.reexports,
      module.reassignedSlots.map((slot) => variables[slot]),
      module.commonJsSlot === undefined,
      module.useServer,
    ]),
  };
}

function keyOf(def: FunctionDef, file: SourceFile): string {
  if (def.parent < 0) return '';
  const captured = def.captures.map((slot) => def.slots[slot]);
  return JSON.stringify([siteOf(file, def).id, def.name, captured, def.tags, def.useServer]);
}

function distinctNames(names: readonly string[]): string[] {
  const counts = new Map<string, number>();
  return names.map((name) => {
    const count = counts.get(name) ?? 0;
    counts.set(name, count + 1);
    return `${name} ${count}`;
  });
}

/** Each with what declares it. */
function typesOf({ types, functions }: Module): [unknown, Type][] {
  const named = types.map((def): [unknown, Type] => [
    def,
    { kind: 'named', path: [def.name], args: [] },
  ]);
  const claimed = (functions[0]?.body ?? []).flatMap((statement): [unknown, Type][] => {
    if (statement.kind !== 'declare' || statement.target.kind !== 'local') return [];
    const { value, target } = statement;
    const type = value?.kind === 'closure' ? functions[value.function]?.returns : statement.type;
    return type ? [[[functions[0]?.slots[target.slot], value?.kind, type], type]] : [];
  });
  return [...named, ...claimed];
}
