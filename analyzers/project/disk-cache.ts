import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { crc32 } from 'node:zlib';
import envPaths from 'env-paths';
import { UsageError } from '../usage-error.js';
import { gitRootOf } from './disk-source.js';
import { contains } from './paths.js';

const ENTRY_NAME = /^[0-9a-f]{32}\.entry$/;
const CHECKSUM_LENGTH = 32 + 8;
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

/**
 * Bytes under keys that `hashOf` made. A checksum makes a damaged, misplaced or half-written entry
 * a miss, so writes need no lock.
 */
export class DiskCache {
  private hasPruned = false;

  constructor(private readonly folder: string) {}

  read(key: string): Buffer | undefined {
    const path = this.pathOf(key);
    // Asking first is much cheaper than an exception for each file of a cold run.
    if (!existsSync(path)) return undefined;
    try {
      const entry = readFileSync(path);
      const bytes = entry.subarray(CHECKSUM_LENGTH);
      const isSound = entry.toString('latin1', 0, CHECKSUM_LENGTH) === checksumOf(key, bytes);
      return isSound ? bytes : undefined;
    } catch {
      return undefined;
    }
  }

  write(key: string, bytes: Buffer): void {
    const path = this.pathOf(key);
    try {
      if (!existsSync(dirname(path))) mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      writeFileSync(path, Buffer.concat([Buffer.from(checksumOf(key, bytes)), bytes]));
      // One of the sixteen subfolders a run bounds the cache's size at little cost.
      if (!this.hasPruned) prune(dirname(path));
      this.hasPruned = true;
    } catch {
      // A read-only or full disk costs speed, never a result.
    }
  }

  private pathOf(key: string): string {
    return join(this.folder, key.charAt(0), `${key}.entry`);
  }
}

function checksumOf(key: string, bytes: Buffer): string {
  return key + crc32(bytes).toString(16).padStart(8, '0');
}

function prune(folder: string): void {
  for (const name of readdirSync(folder).filter((each) => ENTRY_NAME.test(each))) {
    const path = join(folder, name);
    if (Date.now() - statSync(path).mtimeMs > MAX_AGE_MS) rmSync(path);
  }
}
