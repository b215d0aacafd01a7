import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const USAGE_PROBE = new URL('programs/usage.js', import.meta.url).href;

/** Runs a script, given relative to this folder. Times are in seconds, and memory is in MB. */
export function measure(scratch, script, args, env = {}) {
  const usageFile = join(scratch, 'usage.json');
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--import', USAGE_PROBE, fileURLToPath(new URL(script, import.meta.url)), ...args],
    {
      cwd: scratch,
      encoding: 'utf8',
      maxBuffer: Infinity,
      env: { ...process.env, ...env, BENCH_USAGE_FILE: usageFile },
    },
  );
  const wall = (performance.now() - start) / 1e3;
  if (!hasFinished(status, stderr)) throw new Error(`${script} ${args.join(' ')}\n${stderr}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(readFileSync(usageFile, 'utf8'));
  return { wall, cpu: (userCPUTime + systemCPUTime) / 1e6, memory: maxRSS / 1024, stdout };
}

/** trustlint exits 1 for findings and 2 for a file that it cannot parse, having done all its work. */
function hasFinished(status, stderr) {
  if (status === 1) return stderr === '';
  return (
    status === 0 || (status === 2 && /^(error: .* could not be analysed: .*\n)+$/.test(stderr))
  );
}

export function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}
