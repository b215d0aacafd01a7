import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';
import type { Module } from '../lower/ir.js';
import { UsageError } from '../usage-error.js';
import { gitRootOf } from './disk-source.js';
import { hashOf } from './hash.js';
import type { Lowerer } from './lowerer.js';
import { contains } from './paths.js';

const EXTENSION = /(\.d)?\.\w+$/;
const ENTRY_NAME = /^[0-9a-f]{32}\.module$/;
const MAX_AGE_MS = 30 * 24 * 60 * 60 * 1000;

/**
 * The folder to cache in. It is never inside the checkout, where a pull request could plant an
 * entry: asking for that is an error, and a default that lies there turns the cache off.
 */
export function cacheFolderFor(root: string, requested?: string): string | undefined {
  const folder = resolve(requested ?? envPaths('trustlint', { suffix: '' }).cache);
  const checkout = gitRootOf(root) ?? root;
  if (!contains(checkout, folder)) return folder;
  if (requested === undefined) return undefined;
  throw new UsageError(
    `The cache folder ${folder} is inside the checkout, where a pull request could plant entries. Choose one outside ${checkout}.`,
  );
}

/** Keeps what `lower` makes under `folder`, addressed by content. */
export function withDiskCache(lower: Lowerer, folder: string | undefined): Lowerer {
  if (folder === undefined) return lower;
  const version = lowererVersion();
  let hasPruned = false;
  return async (file, text) => {
    const key = hashOf(version, EXTENSION.exec(file)?.[0] ?? '', text);
    const path = join(folder, key.charAt(0), `${key}.module`);
    const cached = readEntry(path, key);
    if (cached) return cached;
    const module = await lower(file, text);
    try {
      writeEntry(path, key, module);
      // One of the sixteen subfolders a run bounds the cache's size at little cost.
      if (!hasPruned) prune(dirname(path));
      hasPruned = true;
    } catch {
      // A read-only or full disk costs speed, never a result.
    }
    return module;
  };
}

/** Changes with the parser and with any edit to the lowering code, released or not. */
function lowererVersion(): string {
  const parser = createRequire(import.meta.url)('ts-morph/package.json') as { version: string };
  const folder = fileURLToPath(new URL('../lower', import.meta.url));
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => /(?<!\.d)\.[jt]s$/.test(file))
    .sort();
  return hashOf(parser.version, ...files.map((file) => readFileSync(join(folder, file), 'utf8')));
}

/** The checksum makes a damaged, misplaced or half-written entry a miss, so writes need no lock. */
function readEntry(path: string, key: string): Module | undefined {
  let entry: string;
  try {
    entry = readFileSync(path, 'utf8');
  } catch {
    return undefined;
  }
  const json = entry.slice(key.length);
  return entry.startsWith(hashOf(key, json)) ? (JSON.parse(json) as Module) : undefined;
}

function writeEntry(path: string, key: string, module: Module): void {
  const json = JSON.stringify(module);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(path, hashOf(key, json) + json);
}

function prune(folder: string): void {
  for (const name of readdirSync(folder).filter((each) => ENTRY_NAME.test(each))) {
    const path = join(folder, name);
    if (Date.now() - statSync(path).mtimeMs > MAX_AGE_MS) rmSync(path);
  }
}
