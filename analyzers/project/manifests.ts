import {
  type PathConditions,
  type PathConditionsMap,
  resolveExports,
  resolveImports,
} from 'resolve-pkg-maps';
import { append } from '../collections.js';
import { memoise } from '../memoise.js';
import { isBuildOutput } from './file-kinds.js';
import { type JsonObject, objectOf, stringsOf } from './json.js';
import { folderOf, joinPath } from './paths.js';
import { isRelative } from './specifiers.js';
import type { Tree } from './tree.js';

const MANIFEST_NAMES = ['package.json', 'deno.json', 'deno.jsonc'];
const DEPENDENCY_FIELDS = [
  'dependencies',
  'devDependencies',
  'peerDependencies',
  'optionalDependencies',
];
const LOCAL_RANGE = /^(workspace|link|portal):/;
const ENTRY_FIELDS = ['source', 'module', 'main', 'types', 'typings'];
/** Tried in turn, since any one of them may point at a build that is absent. */
const CONDITION_SETS = [
  ['source', 'development', 'import', 'node'],
  ['require', 'node'],
  ['types', 'import', 'browser'],
];

/** The packages of a checkout, found by their manifests and never through `node_modules`. */
export class Manifests {
  private readonly byName = new Map<string, string[]>();

  private readonly aboveFolder = memoise((folder: string) =>
    this.tree.above(joinPath(folder, 'package.json'), ['package.json']),
  );

  /** Reversed, so that the first field to list a dependency wins. */
  private readonly rangesIn = memoise(
    (manifest: string) =>
      new Map(
        DEPENDENCY_FIELDS.toReversed()
          .flatMap((field) => Object.entries(objectOf(this.fieldsOf(manifest)[field])))
          .filter((entry): entry is [string, string] => typeof entry[1] === 'string'),
      ),
  );

  constructor(private readonly tree: Tree) {
    for (const manifest of tree.named(MANIFEST_NAMES).filter((file) => !isBuildOutput(file))) {
      for (const name of stringsOf(this.fieldsOf(manifest).name)) {
        append(this.byName, name, manifest);
      }
    }
  }

  readonly packageOf = memoise((file: string) =>
    folderOf(this.aboveFolder(folderOf(file))[0] ?? ''),
  );

  /** The range that the nearest manifest to list `dependency` asks for. */
  rangeOf(file: string, dependency: string): string | undefined {
    return this.aboveFolder(folderOf(file))
      .map((manifest) => this.rangesIn(manifest).get(dependency))
      .find((range) => range !== undefined);
  }

  /** Whether the dependency is asked for from a registry, as opposed to the workspace. */
  isPublished(file: string, dependency: string): boolean {
    const range = this.rangeOf(file, dependency);
    return range !== undefined && !LOCAL_RANGE.test(range);
  }

  /** The manifest of the package with this name; of several, the one nearest to `from`. */
  find(from: string, name: string): string | undefined {
    const sharedLength = (manifest: string): number =>
      manifest.split('/').findIndex((part, index) => part !== from.split('/')[index]);
    return this.byName.get(name)?.toSorted((a, b) => sharedLength(b) - sharedLength(a))[0];
  }

  /** The paths that a package's subpath may stand for, best first. */
  entriesOf(manifest: string, subpath: string): string[] {
    const fields = this.fieldsOf(manifest);
    const exported = targetsOf((conditions) =>
      resolveExports(fields.exports as PathConditions, subpath, conditions),
    );
    const plain =
      subpath === ''
        ? [...ENTRY_FIELDS.flatMap((field) => stringsOf(fields[field])), 'index', 'src/index']
        : [subpath, `src/${subpath}`];
    return [...exported, ...plain].map((entry) => joinPath(folderOf(manifest), entry));
  }

  /** The targets of a `#name` specifier, in the form of an alias's. */
  importsOf(from: string, specifier: string): string[] {
    const [manifest] = this.aboveFolder(folderOf(from));
    if (manifest === undefined) return [];
    const imports = this.fieldsOf(manifest).imports as PathConditionsMap;
    return targetsOf((conditions) => resolveImports(imports, specifier, conditions)).map(
      (target) => (isRelative(target) ? `./${joinPath(folderOf(manifest), target)}` : target),
    );
  }

  private fieldsOf(manifest: string): JsonObject {
    return this.tree.json(manifest) ?? {};
  }
}

function targetsOf(resolve: (conditions: string[]) => string[]): string[] {
  try {
    return CONDITION_SETS.flatMap(resolve);
  } catch {
    // The map is absent or malformed, or does not list the subpath.
    return [];
  }
}
