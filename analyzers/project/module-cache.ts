import { codeVersion } from './code-version.js';
import { DiskCache } from './disk-cache.js';
import { hashOf } from './hash.js';
import { type Lowerer, type Packer, unpacking } from './lowerer.js';
import { packInThreads } from './lowering-threads.js';
import { unpack, unpackLazily } from './packed-module.js';

const EXTENSION = /(\.d)?\.\w+$/;
const LOWERING_CODE = ['../lower', '../project'].map((path) => new URL(path, import.meta.url));

/** How the CLI and the editor lower saved files. With no `folder`, nothing is cached. */
export function cachedLowerer(folder: string | undefined, isEager = false): Lowerer {
  return withDiskCache(packInThreads({ isEager }), folder);
}

/** Keeps what `packer` makes under `folder`, addressed by content. */
export function withDiskCache(packer: Packer, folder: string | undefined): Lowerer {
  if (folder === undefined) return unpacking(packer);
  const cache = new DiskCache(folder);
  const version = codeVersion(LOWERING_CODE);
  return async (file, text) => {
    const key = hashOf(version, EXTENSION.exec(file)?.[0] ?? '', text);
    const cached = cache.read(key);
    if (cached) return unpackLazily(cached);
    const bytes = await packer(file, text);
    cache.write(key, bytes);
    // An analysis is sure to follow, and this thread is only waiting for the parser's.
    return unpack(bytes);
  };
}
