import { hashText, type Identified } from '../values/identity.js';
import type { Library, Role } from './library.js';

export const CALL = '()';

/** A place in one library's paths. */
interface Node {
  readonly key: string;
  readonly library: Library;
  readonly next: Map<string, Node>;
  /** The aliases that this place belongs to. */
  readonly also: Node[];
  readonly roles: Role[];
}

export interface BoundRole {
  role: Role;
  library: Library;
}

/** Every place that a value may be at, among all libraries. States are made as they are reached. */
export class PathState implements Identified {
  readonly id: number;
  readonly roles: BoundRole[];
  /** Some model has a longer path. */
  readonly goesOn: boolean;
  private readonly transitions = new Map<string, PathState | undefined>();

  constructor(
    private readonly paths: Paths,
    readonly nodes: readonly Node[],
    key: string,
  ) {
    this.id = hashText(key);
    this.roles = nodes.flatMap(({ roles, library }) => roles.map((role) => ({ role, library })));
    this.goesOn = nodes.some((node) => node.next.size > 0);
  }

  step(name: string): PathState | undefined {
    if (this.transitions.has(name)) return this.transitions.get(name);
    // A named member hides `*`, so that a builder's last method does not also continue it.
    const named = this.nodes.flatMap((node) => node.next.get(name) ?? []);
    const wild = name === CALL ? [] : this.nodes.flatMap((node) => node.next.get('*') ?? []);
    const unhidden = wild.filter((node) => !named.some((other) => other.library === node.library));
    const state = this.paths.stateOf([...named, ...unhidden]);
    this.transitions.set(name, state);
    return state;
  }

  /** The member is named in a model, and not only matched by `*`. */
  names(name: string): boolean {
    return this.nodes.some((node) => node.next.has(name));
  }

  isAt(alias: string): boolean {
    return this.nodes.some(({ key, library }) => key === `${library.name} ${alias}`);
  }
}

/** The paths of all library models, as one automaton. */
export class Paths {
  private readonly roots = new Map<Library, Map<string, Node>>();
  private readonly states = new Map<string, PathState>();
  private readonly imports = new Map<string, PathState | undefined>();

  readonly recognisers: Library[];
  readonly mentions: RegExp[];
  readonly generators: Library[];

  constructor(private readonly libraries: readonly Library[]) {
    this.recognisers = libraries.filter((library) => 'recognise' in library);
    this.mentions = libraries.flatMap(({ mentions }) => mentions ?? []);
    this.generators = libraries.filter((library) => 'generatedValues' in library);
  }

  librariesOf(specifier: string): Library[] {
    return this.libraries.filter(({ packages }) =>
      packages.some((name) => covers(name, specifier)),
    );
  }

  /** The package that a generated client stands for, going by a name that is imported from it. */
  generatorOf(name: string): string | undefined {
    return this.libraries.find(({ generatedExports }) => generatedExports?.includes(name))
      ?.packages[0];
  }

  /** What the `up` function of a migration with no types is given. */
  migrator(): PathState | undefined {
    const libraries = this.libraries.filter(({ aliases }) => aliases && '$migrator' in aliases);
    return this.stateOf(libraries.map((library) => this.rootOf(library, '$migrator')));
  }

  ofImport(specifier: string): PathState | undefined {
    if (!this.imports.has(specifier)) {
      const nodes = this.librariesOf(specifier).map((library) => this.rootOf(library, ''));
      this.imports.set(specifier, this.stateOf(nodes));
    }
    return this.imports.get(specifier);
  }

  /** Where a library's own paths start: at the package (''), or at an alias. */
  start(library: Library, alias: string): PathState | undefined {
    return this.stateOf([this.rootOf(library, alias)]);
  }

  stateOf(reached: readonly Node[]): PathState | undefined {
    if (reached.length === 0) return undefined;
    const nodes = new Set(reached);
    for (const node of nodes) node.also.forEach((alias) => nodes.add(alias));
    const key = [...nodes].map((node) => node.key).join('|');
    const state = this.states.get(key) ?? new PathState(this, [...nodes], key);
    this.states.set(key, state);
    return state;
  }

  private rootOf(library: Library, alias: string): Node {
    const roots = this.roots.get(library) ?? compile(library);
    this.roots.set(library, roots);
    const root = roots.get(alias);
    if (!root) throw new Error(`The model of ${library.name} has no alias ${alias}.`);
    return root;
  }
}

function covers(name: string, specifier: string): boolean {
  if (name.endsWith('*')) return specifier.startsWith(name.slice(0, -1));
  return specifier === name || specifier.startsWith(`${name}/`);
}

/** Splits a path or selector into steps, each a list of alternatives. */
export function stepsOf(path: string): string[][] {
  const steps = path.match(/\(\)|\[[^\]]*\]|\{[^}]*\}|[^.([{]+/g) ?? [];
  return steps.map((step) => (step.startsWith('{') ? step.slice(1, -1).split(/,\s*/) : [step]));
}

function compile(library: Library): Map<string, Node> {
  const nodeAt = (key: string): Node => ({ key, library, next: new Map(), also: [], roles: [] });
  const names = ['', ...Object.keys(library.aliases ?? {})];
  const roots = new Map(names.map((name) => [name, nodeAt(`${library.name} ${name}`)]));

  const rootsNamed = (aliases: string[]): Node[] =>
    aliases.map((alias) => {
      const root = roots.get(alias);
      if (!root) throw new Error(`The model of ${library.name} has no alias ${alias}.`);
      return root;
    });
  const childOf = (node: Node, name: string): Node => {
    const child = node.next.get(name) ?? nodeAt(`${node.key}.${name}`);
    node.next.set(name, child);
    return child;
  };
  const walk = (path: string): Node[] => {
    const steps = stepsOf(path);
    const aliases = steps[0]?.every((name) => roots.has(name)) ? steps.shift() : undefined;
    return steps.reduce(
      (nodes, step) => nodes.flatMap((node) => step.map((name) => childOf(node, name))),
      rootsNamed(aliases ?? ['']),
    );
  };

  for (const [alias, paths] of Object.entries(library.aliases ?? {})) {
    for (const node of paths.flatMap(walk)) node.also.push(...rootsNamed([alias]));
  }
  for (const [path, roles] of Object.entries(library.members)) {
    for (const node of walk(path)) node.roles.push(...[roles].flat());
  }
  return roots;
}
