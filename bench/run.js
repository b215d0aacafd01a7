// Usage: npm run bench -- <project folder> [runs]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadProject } from '../dist/analyzers/project/load.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const [folder, runsText = '3'] = process.argv.slice(2);
const runs = Number(runsText);
if (folder === undefined || !Number.isInteger(runs) || runs < 1) {
  console.error('Usage: npm run bench -- <project folder> [runs]');
  process.exit(2);
}

const root = resolve(folder);
const scratch = mkdtempSync(join(tmpdir(), 'trustlint-bench-'));
try {
  const { modules } = await loadProject({ root });
  const fileList = join(scratch, 'files.json');
  writeFileSync(fileList, JSON.stringify([...modules.keys()]));

  // The contenders take turns, so that a change in the machine's load falls on all of them.
  const rounds = Array.from({ length: runs }, (_, round) => {
    const cache = join(scratch, `cache-${round}`);
    const check = [here('../dist/cli/bin.js'), 'check', '--root', root, '--cache-dir', cache];
    return {
      'ESLint, one trivial rule': measure([here('eslint-baseline.js'), root, fileList]),
      'trustlint, cold': measure(check),
      'trustlint, warm': measure(check),
    };
  });

  const lines = [...modules.values()].reduce((sum, { lineStarts }) => sum + lineStarts.length, 0);
  console.log(`${modules.size} files, ${lines} lines. Medians of ${runs} runs.`);
  console.log(`Node ${process.versions.node}, ${availableParallelism()} cores.`);
  console.table(summarise(rounds));
} finally {
  rmSync(scratch, { recursive: true });
}

function measure(args) {
  const memoryFile = join(scratch, 'memory');
  const start = performance.now();
  const { status, stderr } = spawnSync(
    process.execPath,
    ['--import', new URL('peak-memory.js', import.meta.url).href, ...args],
    { env: { ...process.env, PEAK_MEMORY_FILE: memoryFile }, stdio: ['ignore', 'ignore', 'pipe'] },
  );
  const seconds = (performance.now() - start) / 1000;
  // Findings exit 1 and say nothing on standard error.
  if (status !== 0 && (status !== 1 || stderr.length > 0)) {
    throw new Error(`${args[0]} failed:\n${stderr}`);
  }
  return { seconds, megabytes: Number(readFileSync(memoryFile, 'utf8')) / 1024 };
}

function summarise(rounds) {
  const names = Object.keys(rounds[0]);
  const [baseline] = names;
  const median = (select) => rounds.map(select).sort((a, b) => a - b)[rounds.length >> 1];
  const rowOf = (name) => ({
    seconds: rounded(median((round) => round[name].seconds)),
    'times as fast': rounded(median((round) => round[baseline].seconds / round[name].seconds)),
    'peak MB': Math.round(median((round) => round[name].megabytes)),
    'memory ratio': rounded(median((round) => round[name].megabytes / round[baseline].megabytes)),
  });
  return Object.fromEntries(names.map((name) => [name, rowOf(name)]));
}

function rounded(number) {
  return Number(number.toFixed(2));
}
