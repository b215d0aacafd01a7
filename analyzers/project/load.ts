import { resolve } from 'node:path';
import { type Gap, lineStartsOf, locate } from '../location.js';
import type { Module } from '../lower/ir.js';
import { LoweringError } from '../lower/lowering-error.js';
import { CONFIG_FILE, type ConfigInput } from './config.js';
import { diskSource } from './disk-source.js';
import { type FileKind, isBuildOutput, isGeneratedScript, kindOf } from './file-kinds.js';
import { type FileSource, type Overlay, withOverlay } from './file-source.js';
import { filesIgnoredBy, patternFor } from './ignore-patterns.js';
import { lowerAnew, type Lowerer } from './lowerer.js';
import { Manifests } from './manifests.js';
import type { Project } from './project.js';
import { readConfig } from './read-config.js';
import { Resolver } from './resolver.js';
import { Tree } from './tree.js';
import { versionFinder } from './versions.js';

const MAX_SOURCE_BYTES = 2 * 1024 * 1024;

export interface LoadOptions {
  root: string;
  /** Replaces the config file. */
  config?: ConfigInput;
  overlay?: Overlay;
  /** The disk under `root` by default. */
  source?: FileSource;
  lower?: Lowerer;
  onProgress?: (done: number, total: number) => void;
}

interface Scripts {
  modules: Map<string, Module>;
  generated: string[];
  failures: Gap[];
}

interface Outcome {
  module?: Module;
  isGenerated?: true;
  failure?: Gap;
}

export async function loadProject(options: LoadOptions): Promise<Project> {
  const root = resolve(options.root);
  const tree = new Tree(withOverlay(options.source ?? diskSource(root), options.overlay ?? {}));
  const config = await readConfig(tree, options.config);
  const ignored = filesIgnoredBy(config.ignore, [...tree.files]);
  const kept = [...tree.files].filter((file) => !ignored.has(file));
  const written = kept.filter((file) => !isBuildOutput(file));
  const writtenIn = (kind: FileKind): string[] => written.filter((file) => kindOf(file) === kind);
  const built = kept.filter((file) => isBuildOutput(file) && kindOf(file) === 'script');

  const { modules, generated, failures } = await lowerScripts(writtenIn('script'), tree, options);
  const manifests = new Manifests(tree);
  const resolver = new Resolver(tree, manifests, modules);
  const majorVersionOf = await versionFinder(tree, manifests);
  return {
    root,
    checkouts: [''],
    config,
    modules,
    schemaFiles: writtenIn('schema'),
    foreignFiles: writtenIn('foreign'),
    skippedFiles: [...built, ...generated].sort(),
    failures,
    gaps: [...tree.gaps],
    textOf: (file) => tree.read(file) ?? '',
    resolve: (from, specifier) => resolver.resolve(from, specifier),
    packageOf: (file) => manifests.packageOf(file),
    majorVersionOf,
  };
}

/** Asks for every file at once, so that a lowerer with threads can keep them all busy. */
async function lowerScripts(files: string[], tree: Tree, options: LoadOptions): Promise<Scripts> {
  const { lower = lowerAnew, onProgress } = options;
  let done = 0;
  const outcomes = await Promise.all(
    files.map(async (file) => {
      const outcome = await lowerScript(file, tree, lower);
      onProgress?.(++done, files.length);
      return { file, ...outcome };
    }),
  );
  return {
    modules: new Map(outcomes.flatMap(({ file, module }) => (module ? [[file, module]] : []))),
    generated: outcomes.flatMap(({ file, isGenerated }) => (isGenerated ? file : [])),
    failures: outcomes.flatMap(({ failure }) => failure ?? []),
  };
}

async function lowerScript(file: string, tree: Tree, lower: Lowerer): Promise<Outcome> {
  let text = '';
  try {
    text = tree.read(file) ?? '';
    if (isGeneratedScript(file, text)) return { isGenerated: true };
    if (Buffer.byteLength(text) > MAX_SOURCE_BYTES) throw new Error('It is larger than 2 MB');
    return { module: await lower(file, text) };
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    return { failure: failureOf(file, text, error) };
  }
}

function failureOf(file: string, text: string, error: Error): Gap {
  const { start, end } = error instanceof LoweringError ? error : { start: 0, end: 0 };
  const cause = error.message.replace(/\.$/, '');
  const entry = JSON.stringify(patternFor(file));
  return {
    ...locate(file, lineStartsOf(text), start, end),
    reason: `${cause}. To leave this file out, add ${entry} to "ignore" in ${CONFIG_FILE}.`,
  };
}
