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
      const isOwn = exported?.kind === 'module' && exported.file === binding.file;
      const own: Binding = { kind: 'declared', file: binding.file, local: name, slot: undefined };
      return follow(modules, isOwn ? own : exported, deeper, name);
    }
    case 'package': {
      const path = binding.member === undefined ? rest : [binding.member, ...rest];
      return { kind: 'package', specifier: binding.specifier, path };
    }
    default:
      return { kind: 'missing' };
  }
}
