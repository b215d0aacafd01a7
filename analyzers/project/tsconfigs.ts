import { memoise } from '../memoise.js';
import type { Alias } from './aliases.js';
import { objectOf, stringsOf } from './json.js';
import type { Manifests } from './manifests.js';
import { folderOf, isWithin, joinPath } from './paths.js';
import { isRelative, splitPackage } from './specifiers.js';
import type { Tree } from './tree.js';

const TSCONFIG_NAMES = ['tsconfig.json', 'jsconfig.json', 'tsconfig.base.json'];
const CONFIG_DIR = '${configDir}';

/** What one tsconfig says about resolution. Folders are relative to the root. */
export interface PathSettings {
  aliases: Alias[];
  baseUrl?: string;
  outDir?: string;
  rootDir?: string;
}

/** A compiler option, with the folder of the tsconfig that set it. */
type Options = Partial<Record<string, { value: unknown; folder: string }>>;

/** Reads tsconfigs without TypeScript, whose loading would cost more than a warm run. */
export class Tsconfigs {
  private readonly options = new Map<string, Options>();
  private readonly settingsOf = memoise((config: string) => this.readSettings(config));

  constructor(
    private readonly tree: Tree,
    private readonly manifests: Manifests,
  ) {
    // Reading them all now makes the gaps independent of which imports are resolved later.
    for (const config of tree.named(TSCONFIG_NAMES)) {
      this.withReferences(config).forEach((each) => this.settingsOf(each));
    }
  }

  /** The settings that may apply to a file, nearest first. */
  covering(file: string): PathSettings[] {
    return this.tree
      .above(file, TSCONFIG_NAMES)
      .flatMap((config) => this.withReferences(config))
      .filter((config) => isWithin(folderOf(config), file))
      .map((config) => this.settingsOf(config));
  }

  private withReferences(config: string): string[] {
    const references = Object.values(objectOf(this.tree.json(config)?.references))
      .flatMap((reference) => stringsOf(objectOf(reference).path))
      .flatMap((path) => this.findConfig([joinPath(folderOf(config), path)]) ?? []);
    return [config, ...references];
  }

  private readSettings(config: string): PathSettings {
    const options = this.optionsOf(config);
    const locate = (folder: string, path: string): string =>
      path.startsWith(CONFIG_DIR)
        ? joinPath(folderOf(config), path.slice(CONFIG_DIR.length))
        : joinPath(folder, path);
    const folderOption = (name: string): string | undefined => {
      const option = options[name];
      return typeof option?.value === 'string' ? locate(option.folder, option.value) : undefined;
    };
    const baseUrl = folderOption('baseUrl');
    const base = baseUrl ?? options.paths?.folder ?? '';
    const aliases = Object.entries(objectOf(options.paths?.value)).map(([pattern, targets]) => ({
      pattern,
      targets: stringsOf(targets).map((target) => `./${locate(base, target)}`),
    }));
    return { aliases, baseUrl, outDir: folderOption('outDir'), rootDir: folderOption('rootDir') };
  }

  private optionsOf(config: string): Options {
    const known = this.options.get(config);
    if (known) return known;
    // Stored before it is filled, so that a cycle of `extends` ends.
    const options: Options = {};
    this.options.set(config, options);
    const json = this.tree.json(config) ?? {};
    for (const specifier of stringsOf(json.extends)) {
      const parent = this.parentOf(config, specifier);
      if (parent !== undefined) Object.assign(options, this.optionsOf(parent));
    }
    for (const [name, value] of Object.entries(objectOf(json.compilerOptions))) {
      options[name] = { value, folder: folderOf(config) };
    }
    return options;
  }

  private parentOf(config: string, specifier: string): string | undefined {
    const { name, subpath } = splitPackage(specifier);
    const manifest = this.manifests.find(config, name);
    let candidates: string[] = [];
    if (isRelative(specifier)) candidates = [joinPath(folderOf(config), specifier)];
    else if (manifest !== undefined) {
      candidates = [...this.manifests.entriesOf(manifest, subpath), folderOf(manifest)];
    }
    const parent = this.findConfig(candidates);
    // A published preset cannot hold this project's paths, so its absence loses nothing.
    const isPreset = candidates.length === 0 && this.manifests.isPublished(config, name);
    if (parent === undefined && !isPreset) {
      const reason = `it extends "${specifier}", which is not in the checkout, so any paths set there are unknown`;
      this.tree.addGap(config, specifier, reason);
    }
    return parent;
  }

  private findConfig(paths: string[]): string | undefined {
    return paths
      .flatMap((path) => [path, `${path}.json`, joinPath(path, 'tsconfig.json')])
      .filter((path) => path.endsWith('.json'))
      .find(
        (path) => this.tree.files.has(path) || (path.startsWith('../') && this.tree.json(path)),
      );
  }
}
