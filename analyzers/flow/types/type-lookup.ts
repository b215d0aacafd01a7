import type { Type, TypeDef } from '../../lower/ir.js';
import type { SourceFile } from '../../values/site.js';
import type { Binding, Modules } from '../program/modules.js';

/** What a type's name stands for. */
export type NamedType =
  | { kind: 'declared'; def: TypeDef; file: SourceFile }
  | { kind: 'package'; specifier: string; path: string[] }
  /** No file declares it: `Promise`, `D1Database`. */
  | { kind: 'ambient'; path: string[] }
  | { kind: 'missing' };

export function lookUpType(
  modules: Modules,
  file: SourceFile,
  type: Extract<Type, { kind: 'named' | 'imported' }>,
): NamedType {
  const [name = '', ...rest] = type.path;
  if (type.kind === 'imported') {
    return follow(modules, modules.resolve(file, type.specifier, name), rest, name);
  }
  const def = file.module.types.find((candidate) => candidate.name === type.path.at(-1));
  const imported = modules.imported(file, name);
  if (imported) return follow(modules, imported, rest, name);
  return def ? { kind: 'declared', def, file } : { kind: 'ambient', path: type.path };
}

function follow(
  modules: Modules,
  binding: Binding | undefined,
  rest: string[],
  local: string,
): NamedType {
  switch (binding?.kind) {
    case 'declared': {
      const name = rest.at(-1) ?? binding.local;
      const def = binding.file.module.types.find((candidate) => candidate.name === name);
      return def ? { kind: 'declared', def, file: binding.file } : { kind: 'missing' };
    }
    case 'module': {
      const [name = local, ...deeper] = rest;
      const exported = modules.exported(binding.file, name);
      return exported?.kind === 'module' && exported.file === binding.file
        ? follow(
            modules,
            { kind: 'declared', file: binding.file, local: name, slot: undefined },
            deeper,
            name,
          )
        : follow(modules, exported, deeper, name);
    }
    case 'package': {
      const path = binding.member === undefined ? rest : [binding.member, ...rest];
      return { kind: 'package', specifier: binding.specifier, path };
    }
    default:
      return { kind: 'missing' };
  }
}

/** A class, or a function or variable that is declared to give an object of some type. */
export interface Implementer {
  file: SourceFile;
  slot: number;
  isFactory: boolean;
}

/** What stands behind an interface, found by declared types and never by a method's name. */
export class Implementers {
  private byName: Map<string, { type: Type; implementer: Implementer }[]> | undefined;

  constructor(private readonly modules: Modules) {}

  of(def: TypeDef): Implementer[] {
    this.byName ??= this.index();
    const found = (this.byName.get(def.name) ?? []).filter(({ type, implementer }) => {
      const named =
        type.kind === 'named' ? lookUpType(this.modules, implementer.file, type) : undefined;
      return named?.kind === 'declared' && named.def === def;
    });
    const all = found.map(({ implementer }) => implementer);
    const classes = all.filter(({ isFactory }) => !isFactory);
    return classes.length > 0 ? classes : all;
  }

  /** The classes that extend a library's class of this name. */
  extending(name: string): Implementer[] {
    this.byName ??= this.index();
    return (this.byName.get(name) ?? [])
      .map(({ implementer }) => implementer)
      .filter(({ isFactory }) => !isFactory);
  }

  private index(): Map<string, { type: Type; implementer: Implementer }[]> {
    const byName = new Map<string, { type: Type; implementer: Implementer }[]>();
    const add = (declared: Type | undefined, implementer: Implementer): void => {
      const isPromise = declared?.kind === 'named' && declared.path[0] === 'Promise';
      const type = isPromise ? declared.args[0] : declared;
      const name = type?.kind === 'named' ? type.path.at(-1) : undefined;
      if (type && name !== undefined) {
        byName.set(name, [...(byName.get(name) ?? []), { type, implementer }]);
      }
    };
    for (const file of this.modules.files.values()) {
      const { types, classes, functions } = file.module;
      for (const { type } of types) {
        if (type.kind !== 'class' || type.slot === undefined) continue;
        for (const parent of classes[type.class]?.heritage ?? []) {
          add(parent, { file, slot: type.slot, isFactory: false });
        }
      }
      for (const statement of functions[0]?.body ?? []) {
        if (statement.kind !== 'declare' || statement.target.kind !== 'local') continue;
        const { value, target, type } = statement;
        const returns = value?.kind === 'closure' ? functions[value.function]?.returns : undefined;
        add(returns ?? (value?.kind === 'object' ? type : undefined), {
          file,
          slot: target.slot,
          isFactory: true,
        });
      }
    }
    return byName;
  }
}
