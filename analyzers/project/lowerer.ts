import type { Module } from '../lower/ir.js';

/** Rejects with a `LoweringError` when the text cannot be parsed. Caches wrap one of these. */
export type Lowerer = (file: string, text: string) => Promise<Module>;

let loading: Promise<typeof import('../lower/lower.js')> | undefined;

/** Loads the parser at first use, so that a run served from the cache never pays for it. */
export const lowerAnew: Lowerer = async (file, text) => {
  loading ??= import('../lower/lower.js');
  return (await loading).lower(file, text);
};
