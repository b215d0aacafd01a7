import { createRequire } from 'node:module';
import type { ts } from 'ts-morph';

const fromTsMorph = createRequire(createRequire(import.meta.url).resolve('ts-morph'));

/** ts-morph's `ts`, without the node wrappers and `lib.d.ts` texts that double its load time. */
export const compiler = fromTsMorph('@ts-morph/common/dist/typescript.js') as typeof ts;
