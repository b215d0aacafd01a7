import type { Type, TypeDef, TypeMember } from '../../lower/ir.js';
import { siteOf, type SourceFile } from '../../values/site.js';
import type { Program } from '../activation.js';
import { AMBIENT } from '../libraries/library-values.js';
import { WRAPPER_CLASS } from '../operations/wrappers.js';
import { Implementers } from './implementers.js';
import { applyUtility, fieldsOf, type Meaning, merge, seedsOf, wrap } from './meaning.js';
import { lookUpType } from './type-lookup.js';

interface Scope {
  file: SourceFile;
  parameters?: ReadonlyMap<string, Meaning | undefined>;
}

const TRANSPARENT = new Set([
  'Readonly',
  'Partial',
  'Required',
  'NonNullable',
  'Pick',
  'Omit',
  'PropsWithChildren',
  'Awaited',
  'Exclude',
  'Extract',
]);
const COLLECTIONS = new Set([
  'Array',
  'ReadonlyArray',
  'Set',
  'ReadonlySet',
  'Iterable',
  'AsyncIterable',
  'Generator',
  'AsyncGenerator',
]);
const SCHEMA_TYPES = new Set(['infer', 'output', 'TypeOf', 'InferOutput']);
const MAX_IMPLEMENTERS = 4;

export class TypeMeanings {
  private readonly ofTypes = new Map<Type, Meaning | undefined>();
  private readonly ofDefs = new Map<TypeDef, Meaning | undefined>();
  private readonly entered = new Set<TypeDef>();
  readonly implementers: Implementers;

  constructor(private readonly program: Program) {
    this.implementers = new Implementers(program.modules);
  }

  of(type: Type, file: SourceFile): Meaning | undefined {
    if (!this.ofTypes.has(type)) this.ofTypes.set(type, this.read(type, { file }));
    return this.ofTypes.get(type);
  }

  private read(type: Type | undefined, scope: Scope): Meaning | undefined {
    switch (type?.kind) {
      case 'named':
      case 'imported':
        return this.readNamed(type, scope);
      case 'object':
        return merge([
          this.readMembers(type.members, scope),
          wrap('element', this.read(type.index, scope)),
        ]);
      case 'array':
        return wrap('element', this.read(type.element, scope));
      case 'tuple':
        return fieldsOf(type.items.map((item, index) => [String(index), this.read(item, scope)]));
      case 'union': {
        const meaning = merge(type.types.map((member) => this.read(member, scope)));
        const mayBeText =
          meaning?.seeds?.some(({ kind }) => kind === 'wrapper') &&
          type.types.some(({ kind }) => kind === 'string');
        return mayBeText ? merge([meaning, { seeds: [{ kind: 'text' }] }]) : meaning;
      }
      case 'intersection':
        return merge(type.types.map((member) => this.read(member, scope)));
      case 'indexed': {
        const object = this.read(type.object, scope);
        return object?.fields?.get(String(type.key)) ?? object?.element;
      }
      case 'function':
        return wrap('called', this.read(type.returns, scope));
      case 'typeof':
        return { seeds: [{ kind: 'variable', file: scope.file, path: type.path, use: 'value' }] };
      default:
        return undefined;
    }
  }

  private readMembers(
    members: readonly (Omit<TypeMember, 'type'> & { type?: Type })[],
    scope: Scope,
  ): Meaning | undefined {
    return fieldsOf(
      members.map(({ name, type, tags, ...span }) => {
        const tagged = tags && { tags: [{ tags, site: siteOf(scope.file, span), name }] };
        return [name, merge([this.read(type, scope), tagged])];
      }),
    );
  }

  private readNamed(
    type: Extract<Type, { kind: 'named' | 'imported' }>,
    scope: Scope,
  ): Meaning | undefined {
    const name = type.path.at(-1) ?? '';
    if (type.path.length === 1 && scope.parameters?.has(name)) return scope.parameters.get(name);
    const named = lookUpType(this.program.modules, scope.file, type);
    if (named.kind === 'declared') return this.readDef(named.def, named.file, type.args, scope);
    const own = named.kind === 'missing' ? name : (named.path.at(-1) ?? name);
    if (own === WRAPPER_CLASS) return { seeds: [{ kind: 'wrapper' }] };
    if (named.kind === 'missing') return undefined;
    const specifier = named.kind === 'package' ? named.specifier : AMBIENT;
    return (
      this.readGeneric(own, type.args, scope) ??
      this.readLibrary(specifier, named.path, type.args, scope)
    );
  }

  private readGeneric(name: string, [first, second]: Type[], scope: Scope): Meaning | undefined {
    if (first?.kind === 'typeof' && (name === 'ReturnType' || SCHEMA_TYPES.has(name))) {
      const use = name === 'ReturnType' ? 'result' : 'schema';
      return { seeds: [{ kind: 'variable', file: scope.file, path: first.path, use }] };
    }
    if (TRANSPARENT.has(name)) return applyUtility(this.read(first, scope), name, second);
    if (COLLECTIONS.has(name)) return wrap('element', this.read(first, scope));
    if (name === 'Promise' || name === 'PromiseLike') {
      return wrap('awaited', this.read(first, scope));
    }
    if (name === 'Record') return wrap('element', this.read(second, scope));
    const values = name === 'Map' || name === 'ReadonlyMap' ? this.read(second, scope) : undefined;
    return values && { element: values, isMap: true };
  }

  private readLibrary(
    specifier: string,
    path: string[],
    args: Type[],
    scope: Scope,
  ): Meaning | undefined {
    let state = this.program.paths.ofImport(specifier);
    for (const name of path) state = state?.names(name) ? state.step(name) : undefined;
    const instance = state?.step('()');
    const givesValue = instance?.roles.some(({ role }) => role.is === 'value') ?? false;
    if (!instance || (!instance.goesOn && !givesValue)) return undefined;
    const classes = args
      .flatMap((arg) => this.read(arg, scope)?.seeds ?? [])
      .filter((it) => it.kind === 'implementer');
    return { seeds: [{ kind: 'library', specifier, path, args: classes, isResult: givesValue }] };
  }

  private readDef(def: TypeDef, file: SourceFile, args: Type[], scope: Scope): Meaning | undefined {
    const given = args.map((arg) => this.read(arg, scope));
    const isPlain = given.every((meaning) => meaning === undefined);
    if (isPlain && this.ofDefs.has(def)) return this.ofDefs.get(def);
    if (this.entered.has(def)) return undefined;
    this.entered.add(def);
    const parameters = new Map(def.parameters.map((name, index) => [name, given[index]]));
    const meaning = merge([this.tagsOf(def, file), this.readBody(def, { file, parameters })]);
    this.entered.delete(def);
    if (isPlain) this.ofDefs.set(def, meaning);
    return meaning;
  }

  private tagsOf(def: TypeDef, file: SourceFile): Meaning | undefined {
    const tags = [...(def.tags ?? [])];
    if (this.program.declarations.isProposalType(def.name)) tags.push('proposal');
    // A branded string is untrusted text, but nothing stops it from being used as a string.
    if (def.name === WRAPPER_CLASS && def.type.kind !== 'class') tags.push('untrusted');
    return tags.length > 0
      ? { tags: [{ tags, site: siteOf(file, def), name: def.name }] }
      : undefined;
  }

  private readBody(def: TypeDef, scope: Scope): Meaning | undefined {
    const { type } = def;
    const { file } = scope;
    if (type.kind !== 'class') {
      const found = hasMethods(type) ? this.implementers.of(def) : [];
      return merge([
        this.read(type, scope),
        seedsOf(found.length <= MAX_IMPLEMENTERS ? found : []),
      ]);
    }
    if (def.name === WRAPPER_CLASS) {
      return { seeds: [{ kind: 'wrapper', own: { file, class: type.class } }] };
    }
    const members = file.module.classes[type.class]?.members ?? [];
    const hasCode =
      members.some((member) => member.function !== undefined) ||
      file.module.classes[type.class]?.heritage.length !== 0;
    // A class with only fields describes data, as an interface would.
    if (!hasCode || type.slot === undefined) return this.readMembers(members, scope);
    const subclasses = this.implementers.of(def).filter(({ isFactory }) => !isFactory);
    return seedsOf(
      [{ file, slot: type.slot, isFactory: false }, ...subclasses].slice(0, MAX_IMPLEMENTERS),
    );
  }
}

function hasMethods(type: Type): boolean {
  if (type.kind === 'intersection') return type.types.some(hasMethods);
  return type.kind === 'object' && type.members.some((member) => member.type.kind === 'function');
}
