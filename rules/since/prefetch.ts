import { availableParallelism } from 'node:os';
import type { Config } from '../../analyzers/project/config.js';
import type { Project } from '../../analyzers/project/project.js';
import { CORES_PER_THREAD, startThread } from '../../analyzers/project/thread.js';

const WORKER = new URL('./base-worker.js', import.meta.url);
/** Below this, a second analysis in a thread that is already warm is quicker. */
const FILES_WORTH_A_THREAD = 200;

export interface Base {
  root: string;
  mergeBase: string;
  config: Config;
  cacheFolder: string;
}

export function isWorthPrefetching({ modules }: Project): boolean {
  return availableParallelism() >= 2 * CORES_PER_THREAD && modules.size >= FILES_WORTH_A_THREAD;
}

/**
 * Does `work` while another thread puts the merge base's report in the cache. If that thread
 * fails, the report is merely absent, and whoever makes it next meets the same error.
 */
export async function whilePrefetching<Result>(
  base: Base,
  work: () => Promise<Result>,
): Promise<Result> {
  const thread = startThread(WORKER, base).on('error', () => undefined);
  const ended = new Promise((resolve) => thread.on('exit', resolve));
  try {
    const result = await work();
    await ended;
    return result;
  } finally {
    await thread.terminate();
  }
}
