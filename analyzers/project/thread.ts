import { Worker } from 'node:worker_threads';

const LIMITS = {
  // A file's syntax tree should die young.
  maxYoungGenerationSizeMb: 48,
  // As on the main thread, so that the same nesting overflows.
  stackSizeMb: 1,
};

/** Each thread keeps a second core busy with V8's optimiser and collector. */
export const CORES_PER_THREAD = 2;

/** Scripts that the host preloads, such as a profiler's, are not run again in it. */
export function startThread(script: URL, workerData?: unknown): Worker {
  return new Worker(script, { workerData, resourceLimits: LIMITS, execArgv: [] });
}
