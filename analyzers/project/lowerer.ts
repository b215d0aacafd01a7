import type { Module } from '../lower/ir.js';

/** Rejects with a `LoweringError` when the text cannot be parsed. Caches wrap one of these. */
export type Lowerer = (file: string, text: string) => Promise<Module>;

let loading: Promise<typeof import('../lower/lower.js')> | undefined;

/** Loads the parser at first use, so that a run served from the cache never pays for it. */
export const lowerAnew: Lowerer = async (file, text) => {
  loading ??= import('../lower/lower.js');
  return (await loading).lower(file, text);
};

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

export interface Lowered {
  text: string;
  module: Module;
}
