// Preloaded into each measured process.
import { writeFileSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

if (isMainThread) {
  process.on('exit', () => {
    writeFileSync(process.env.BENCH_USAGE_FILE, JSON.stringify(process.resourceUsage()));
  });
}
