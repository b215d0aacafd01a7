import { flatMap } from '../../collections.js';
import type { Paths } from '../../libraries/paths.js';
import type { Export, Import } from '../../lower/ir.js';
import type { Project } from '../../project/project.js';
import { hashText } from '../../values/identity.js';
import type { SourceFile } from '../../values/site.js';

/** What an imported name stands for. */
export type Binding =
  /** A name that a project file declares. It has no slot if it is only a type. */
  | { kind: 'declared'; file: SourceFile; local: string; slot: number | undefined }
  /** A whole project file, or a member of its CommonJS exports. */
  | { kind: 'module'; file: SourceFile; member?: string }
  | { kind: 'package'; specifier: string; member?: string }
  | { kind: 'missing'; path: string; name?: string }
  | { kind: 'asset' };

/** Links imports to exports, through any web of re-exports. */
export class Modules {
  readonly files = new Map<string, SourceFile>();
  private readonly bindings = new Map<SourceFile, Map<string, Binding | undefined>>();
  private readonly imports = new Map<Import, Binding>();
  private readonly exportTables = new Map<SourceFile, Map<string, Export>>();
  private readonly sought = new Map<SourceFile, Set<string>>();

  constructor(
    private readonly project: Project,
    private readonly paths: Paths,
  ) {
    for (const [path, module] of project.modules) {
      this.files.set(path, { id: hashText(path), path, module });
    }
  }

  /** An edit may have moved what a name is bound to. */
  forget(): void {
    this.bindings.clear();
    this.imports.clear();
    this.exportTables.clear();
  }

  /** Whether anything has asked the file for this name, or for all of its names. */
  isSought(file: SourceFile, name: string): boolean {
    return [name, '*'].some((it) => this.sought.get(file)?.has(it));
  }

  /** `name` is `*`, `default` or an exported name. */
  resolve(from: SourceFile, specifier: string, name: string): Binding {
    return this.link(from, specifier, name) ?? { kind: 'missing', path: `${specifier}#${name}` };
  }

  bindingOf(file: SourceFile, entry: Import): Binding {
    const binding = this.imports.get(entry) ?? this.resolve(file, entry.specifier, entry.name);
    this.imports.set(entry, binding);
    return binding;
  }

  /** What a name that is imported into a file stands for. */
  imported(file: SourceFile, local: string): Binding | undefined {
    const entry = file.module.imports.find((candidate) => candidate.local === local);
    return entry && this.bindingOf(file, entry);
  }

  exported(file: SourceFile, name: string): Binding | undefined {
    const known = this.bindings.get(file) ?? new Map<string, Binding | undefined>();
    this.bindings.set(file, known);
    if (known.has(name)) return known.get(name);
    this.noteSought(file, name);
    // Entered first, so that a cycle of re-exports ends.
    known.set(name, undefined);
    const binding = this.findExport(file, name);
    if (binding) known.set(name, binding);
    else known.delete(name);
    return binding;
  }

  /** The names that `import * as` finds in a file. */
  exportedNames(file: SourceFile, seen = new Set<SourceFile>()): string[] {
    if (seen.has(file)) return [];
    seen.add(file);
    this.noteSought(file, '*');
    const inherited = flatMap(
      flatMap(file.module.reexports, (specifier) => this.fileOf(file, specifier) ?? []),
      (other) => this.exportedNames(other, seen),
    ).filter((name) => name !== 'default');
    return [...new Set([...this.exportsOf(file).keys(), ...inherited])];
  }

  dependenciesOf(file: SourceFile): SourceFile[] {
    return flatMap(file.module.dependencies, (specifier) => this.fileOf(file, specifier) ?? []);
  }

  packagesOf(file: SourceFile): string[] {
    const { dependencies, imports } = file.module;
    const bindings = [
      ...dependencies.map((specifier) => this.link(file, specifier, '*')),
      ...flatMap(imports, ({ specifier, name }) =>
        this.project.resolve(file.path, specifier).kind === 'missing'
          ? this.link(file, specifier, name)
          : [],
      ),
    ];
    return flatMap(bindings, (binding) => (binding?.kind === 'package' ? binding.specifier : []));
  }

  private noteSought(file: SourceFile, name: string): void {
    this.sought.set(file, (this.sought.get(file) ?? new Set<string>()).add(name));
  }

  private fileOf(from: SourceFile, specifier: string): SourceFile | undefined {
    const target = this.project.resolve(from.path, specifier);
    return target.kind === 'module' ? this.files.get(target.file) : undefined;
  }

  private link(from: SourceFile, specifier: string, name: string): Binding | undefined {
    const target = this.project.resolve(from.path, specifier);
    const member = name === '*' || name === 'default' ? undefined : name;
    if (target.kind === 'asset') return target;
    if (target.kind === 'package') return { kind: 'package', specifier: target.specifier, member };
    const file = target.kind === 'module' ? this.files.get(target.file) : undefined;
    if (file && this.isModelledWorkspace(from, specifier, file)) {
      return { kind: 'package', specifier, member };
    }
    if (!file) {
      const generator = this.paths.generatorOf(name);
      if (generator) return { kind: 'package', specifier: generator, member };
      return { kind: 'missing', path: target.kind === 'missing' ? target.path : target.file, name };
    }
    return name === '*' ? { kind: 'module', file } : this.exported(file, name);
  }

  /** In a library's own repository, its examples are better read through its model than its source. */
  private isModelledWorkspace(from: SourceFile, specifier: string, target: SourceFile): boolean {
    const { paths, project } = this;
    if (specifier.startsWith('.')) return false;
    const isOwn = project.packageOf(from.path) === project.packageOf(target.path);
    return !isOwn && paths.ofImport(specifier) !== undefined;
  }

  private findExport(file: SourceFile, name: string): Binding | undefined {
    const entry = this.exportsOf(file).get(name);
    if (entry?.kind === 'forward') return this.link(file, entry.specifier, entry.name);
    if (entry) return { kind: 'declared', file, local: entry.local, slot: entry.slot };
    if (file.module.commonJsSlot !== undefined) return { kind: 'module', file, member: name };
    if (name === 'default') return undefined;
    // A package may export anything, so project files are asked first.
    const found = flatMap(file.module.reexports, (it) => this.link(file, it, name) ?? []);
    const packages = found.filter((binding) => binding.kind === 'package');
    return (
      found.find(({ kind }) => kind === 'declared' || kind === 'module') ??
      packages.find(({ specifier }) => this.paths.ofImport(specifier)?.names(name)) ??
      found[0]
    );
  }

  private exportsOf(file: SourceFile): Map<string, Export> {
    const table =
      this.exportTables.get(file) ??
      new Map(file.module.exports.map((entry) => [entry.exported, entry]));
    this.exportTables.set(file, table);
    return table;
  }
}
