import type { Module } from '../lower/ir.js';
import { pack, unpack } from './packed-module.js';

/** Rejects with a `LoweringError` when the text cannot be parsed. */
export type Lowerer = (file: string, text: string) => Promise<Module>;

/** A lowerer that gives the packed form, as threads and the cache do. */
export type Packer = (file: string, text: string) => Promise<Buffer>;

export interface Lowered {
  text: string;
  module: Module;
}

type Parser = typeof import('../lower/lower.js');

let loading: Promise<Parser> | undefined;

/** Loads the parser at first use, so that a run served from the cache never pays for it. */
async function withParser<Result>(use: (parser: Parser) => Result): Promise<Result> {
  loading ??= import('../lower/lower.js');
  return use(await loading);
}

export const lowerAnew: Lowerer = (file, text) => withParser(({ lower }) => lower(file, text));

export const packAnew: Packer = (file, text) => withParser(({ lower }) => pack(lower(file, text)));

export function unpacking(packer: Packer): Lowerer {
  return async (file, text) => unpack(await packer(file, text));
}

/** Remembers the last version of each file, so that memory stays level however long it runs. */
export function withLastResults(lower: Lowerer, results = new Map<string, Lowered>()): Lowerer {
  return async (file, text) => {
    const last = results.get(file);
    if (last?.text === text) return last.module;
    const module = await lower(file, text);
    results.set(file, { text, module });
    return module;
  };
}
