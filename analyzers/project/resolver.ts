import { memoise } from '../memoise.js';
import { type Alias, applyAliases } from './aliases.js';
import { SCRIPT_EXTENSIONS } from './file-kinds.js';
import { importMapAliases } from './import-maps.js';
import type { Manifests } from './manifests.js';
import { folderOf, isWithin, joinPath, pathFrom } from './paths.js';
import type { Resolution } from './project.js';
import { isRelative, splitPackage } from './specifiers.js';
import type { Tree } from './tree.js';
import { Tsconfigs } from './tsconfigs.js';

const ASSET =
  /\.(json[c5]?|s?css|sass|less|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|otf|mp[34]|wav|webm|pdf|wasm|node|html|mdx?|txt|csv|ya?ml|toml|sql|graphql|gql)$/;
const SCRIPT_SUFFIX = /(\.d)?\.([cm]?[jt]s|[jt]sx)$/;
const SOURCE_SUFFIXES = SCRIPT_EXTENSIONS.map((extension) => `.${extension}`);
const DECLARATION_SUFFIXES = ['.d.ts', '.d.mts', '.d.cts'];
const BUILD_FOLDER = /^(dist|build|lib|out|esm|cjs)(\/(esm|cjs|es|mjs|types|src))?(\/|$)/;
/** No package can have such a name, so it is an alias that a bundler sets. */
const CONVENTIONAL_ALIAS = /^(?:[@~#]\/|\$(?=lib\b))(.*)/;

interface Scope {
  aliasSets: Alias[][];
  baseUrls: string[];
}

/** Resolves import specifiers against the files in memory. */
export class Resolver {
  private readonly tsconfigs: Tsconfigs;
  private readonly resultsIn = memoise<string, Map<string, Resolution>>(() => new Map());
  private readonly resultsFor = memoise((file: string) => this.resultsIn(folderOf(file)));
  private readonly scopes = new Map<string, Scope>();
  private readonly moduleAt = memoise((path: string) => this.findModule(path));

  constructor(
    private readonly tree: Tree,
    private readonly manifests: Manifests,
    private readonly modules: ReadonlyMap<string, unknown>,
  ) {
    this.tsconfigs = new Tsconfigs(tree, manifests);
  }

  resolve(from: string, specifier: string): Resolution {
    const results = this.resultsFor(from);
    let result = results.get(specifier);
    if (!result) {
      result = this.resolveAnew(from, specifier.replace(/\?.*/, ''));
      results.set(specifier, result);
    }
    return result;
  }

  private resolveAnew(from: string, specifier: string): Resolution {
    if (isRelative(specifier)) return this.resolvePaths([joinPath(folderOf(from), specifier)]);

    const { aliasSets, baseUrls } = this.scopeOf(from);
    const aliases = aliasSets.flatMap((set) => applyAliases(set, specifier) ?? []);
    const targets = aliases.flatMap((alias) => alias.targets);
    if (specifier.startsWith('#')) targets.push(...this.manifests.importsOf(from, specifier));
    const aliased = targets.filter(isRelative).map((target) => joinPath(target));
    const underBaseUrls = baseUrls.map((baseUrl) => joinPath(baseUrl, specifier));
    const conventional = this.conventionalPaths(from, specifier);

    const local = this.resolvePaths([...aliased, ...underBaseUrls, ...conventional]);
    if (local.kind === 'module') return local;
    const packaged = targets.find((target) => !isRelative(target));
    if (packaged !== undefined) return this.resolvePackage(from, packaged);

    const { name } = splitPackage(specifier);
    const isKnownPackage =
      this.manifests.rangeOf(from, name) !== undefined ||
      this.manifests.find(from, name) !== undefined;
    const isAliased = aliases.some(({ pattern }) => pattern !== '*') || /^[#/]/.test(specifier);
    return conventional.length > 0 || (isAliased && !isKnownPackage)
      ? this.resolvePaths([...aliased, ...conventional, specifier])
      : this.resolvePackage(from, specifier);
  }

  private conventionalPaths(from: string, specifier: string): string[] {
    const rest = CONVENTIONAL_ALIAS.exec(specifier)?.[1];
    if (rest === undefined) return [];
    return ['', 'src', 'app'].map((base) => joinPath(this.manifests.packageOf(from), base, rest));
  }

  private resolvePackage(from: string, specifier: string): Resolution {
    const { name, subpath } = splitPackage(specifier);
    const manifest = specifier.includes(':') ? undefined : this.manifests.find(from, name);
    const isPublished = this.manifests.isPublished(from, name);
    // An app that is named after a library it depends on still imports the library.
    if (manifest !== undefined && !(isPublished && isWithin(folderOf(manifest), from))) {
      const local = this.resolvePaths(this.manifests.entriesOf(manifest, subpath));
      if (local.kind !== 'missing' || !isPublished) return local;
    }
    if (ASSET.test(subpath)) return { kind: 'asset' };
    return { kind: 'package', specifier: subpath === '' ? name : `${name}/${subpath}` };
  }

  private resolvePaths(paths: string[]): Resolution {
    for (const path of paths) {
      const file = this.moduleAt(path);
      if (file !== undefined) return { kind: 'module', file };
    }
    const [path = ''] = paths;
    return ASSET.test(path) ? { kind: 'asset' } : { kind: 'missing', path };
  }

  private findModule(path: string): string | undefined {
    return (
      this.probe(path, SOURCE_SUFFIXES) ??
      this.entryOfFolder(path) ??
      this.sourcesOfBuild(path)
        .map((source) => this.probe(source, SOURCE_SUFFIXES))
        .find((file) => file !== undefined) ??
      this.probe(path, DECLARATION_SUFFIXES)
    );
  }

  private probe(path: string, suffixes: string[]): string | undefined {
    const isDeclaration = DECLARATION_SUFFIXES.some((suffix) => path.endsWith(suffix));
    if (this.modules.has(path) && !isDeclaration) return path;
    for (const stem of [path.replace(SCRIPT_SUFFIX, ''), joinPath(path, 'index'), path]) {
      const suffix = suffixes.find((each) => this.modules.has(stem + each));
      if (suffix !== undefined) return stem + suffix;
    }
    return undefined;
  }

  private entryOfFolder(folder: string): string | undefined {
    const manifest = joinPath(folder, 'package.json');
    if (!this.tree.files.has(manifest)) return undefined;
    return this.manifests
      .entriesOf(manifest, '')
      .flatMap((entry) => [entry, ...this.sourcesOfBuild(entry)])
      .map((entry) => this.probe(entry, SOURCE_SUFFIXES))
      .find((file) => file !== undefined);
  }

  /** Where the source of a path in a package's build output may be. */
  private sourcesOfBuild(path: string): string[] {
    const home = this.manifests.packageOf(path);
    const inner = pathFrom(home, path);
    const configured = this.tsconfigs
      .covering(path)
      .flatMap(({ outDir, rootDir }) =>
        outDir !== undefined && isWithin(outDir, path)
          ? [joinPath(rootDir ?? joinPath(home, 'src'), path.slice(outDir.length))]
          : [],
      );
    const guessed = BUILD_FOLDER.test(inner)
      ? ['src', '', 'source', 'lib'].map((base) =>
          joinPath(home, base, inner.replace(BUILD_FOLDER, '')),
        )
      : [];
    return [...configured, ...guessed];
  }

  private scopeOf(file: string): Scope {
    let scope = this.scopes.get(folderOf(file));
    if (!scope) {
      const settings = this.tsconfigs.covering(file);
      scope = {
        aliasSets: [importMapAliases(this.tree, file), ...settings.map(({ aliases }) => aliases)],
        baseUrls: settings.flatMap(({ baseUrl }) => baseUrl ?? []),
      };
      this.scopes.set(folderOf(file), scope);
    }
    return scope;
  }
}
