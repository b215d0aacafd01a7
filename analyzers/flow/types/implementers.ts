import { append } from '../../collections.js';
import type { Type, TypeDef } from '../../lower/ir.js';
import type { SourceFile } from '../../values/site.js';
import type { Modules } from '../program/modules.js';
import { lookUpType } from './type-lookup.js';

/** A class, or a function or variable that is declared to give an object of some type. */
export interface Implementer {
  file: SourceFile;
  slot: number;
  isFactory: boolean;
}

/** That an implementer is declared to be of a type. */
interface Claim {
  type: Type;
  implementer: Implementer;
}

/** What stands behind an interface, found by declared types and never by a method's name. */
export class Implementers {
  private byName: Map<string, Claim[]> | undefined;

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

  private index(): Map<string, Claim[]> {
    const byName = new Map<string, Claim[]>();
    const add = (declared: Type | undefined, implementer: Implementer): void => {
      const isPromise = declared?.kind === 'named' && declared.path[0] === 'Promise';
      const type = isPromise ? declared.args[0] : declared;
      const name = type?.kind === 'named' ? type.path.at(-1) : undefined;
      if (type && name !== undefined) {
        append(byName, name, { type, implementer });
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
        const declared = returns ?? (value?.kind === 'object' ? type : undefined);
        add(declared, { file, slot: target.slot, isFactory: true });
      }
    }
    return byName;
  }
}
