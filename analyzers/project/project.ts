import type { Gap } from '../location.js';
import type { Module } from '../lower/ir.js';
import type { Config } from './config.js';

/** A checkout as the analysis sees it. Paths are relative to the root, with `/`, and sorted. */
export interface Project {
  root: string;
  /** The folder of each repository, when several share one database; otherwise just ''. */
  checkouts: readonly string[];
  config: Config;
  /** The lowered JavaScript and TypeScript files, without tests and generated code. */
  modules: ReadonlyMap<string, Module>;
  /** `.sql` and `.prisma` files. */
  schemaFiles: readonly string[];
  /** Code in languages that are only searched for mentions of a column. */
  foreignFiles: readonly string[];
  /** Generated and minified files. */
  skippedFiles: readonly string[];
  /** Source files that could not be analysed. */
  failures: readonly Gap[];
  /** Such as a tsconfig that cannot be read. */
  gaps: readonly Gap[];
  /** Decoded, with no byte order mark and with `\n` line ends. */
  textOf(file: string): string;
  resolve(from: string, specifier: string): Resolution;
  /** The folder of the nearest package.json; '' for the root. */
  packageOf(file: string): string;
  /** The major version of a dependency that the nearest manifest asks for. */
  majorVersionOf(file: string, dependency: string): number | undefined;
}

export type Resolution =
  | { kind: 'module'; file: string }
  /** Without `node:`, `npm:`, `jsr:`, a CDN's host or a version; with its subpath. */
  | { kind: 'package'; specifier: string }
  /** JSON, styles, images and the like. */
  | { kind: 'asset' }
  /** Points into the project, at a file that is absent, ignored or generated. */
  | { kind: 'missing'; path: string };
