import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { generateProject } from '../../bench/generate.js';
import { analyze } from '../../index.js';
import { trustlint } from '../support/cli.js';
import { branchFrom, folderWith } from '../support/folder.js';
import { mailTool, NOTES_PROJECT } from '../support/samples.js';

const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const BIN = fromRoot('dist/cli/bin.js');
const BENCH = fromRoot('bench/run.js');
const preload = (code) => ['--import', `data:text/javascript,${code}`];
const node = (args, options) =>
  promisify(execFile)(process.execPath, args, options).catch((error) => error);

test('colours on a terminal, unless NO_COLOR is set', async () => {
  const cwd = folderWith({ 'a.ts': mailTool() }).path;
  const onTerminal = [...preload('process.stdout.isTTY = true'), BIN, '--no-cache'];
  expect((await node(onTerminal, { cwd, env: { TERM: 'xterm' } })).stdout).toContain('\x1b[31m');
  const plain = await node(onTerminal, { cwd, env: { TERM: 'xterm', NO_COLOR: '1' } });
  expect(plain).toMatchObject({ code: 1, stdout: expect.not.stringContaining('\x1b') });
});

test('runs that share a cache at once agree, and a warm run parses nothing', async () => {
  const cwd = folderWith(NOTES_PROJECT).path;
  const sayParser = preload(`import { createRequire } from 'node:module';
    import { Worker } from 'node:worker_threads';
    let hasSent = false;
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (...args) {
      hasSent = true;
      postMessage.apply(this, args);
    };
    process.on('exit', () => {
      const loaded = Object.keys(createRequire(process.execPath).cache);
      console.error(hasSent || loaded.some((file) => file.endsWith('typescript.js')));
    });`);
  const args = [...sayParser, BIN, '--format', 'json', '--cache-dir', folderWith().path];
  const cold = await Promise.all([1, 2].map(() => node(args, { cwd })));
  const warm = await node(args, { cwd });
  expect(cold.map(({ stdout }) => stdout)).toEqual([warm.stdout, warm.stdout]);
  expect(cold.map(({ stderr }) => stderr)).toContain('true\n');
  expect(warm.stderr).toBe('false\n');
});

test('with cores to spare, another thread analyses the merge base, to the same effect', async () => {
  const padding = Array.from({ length: 200 }, (_, index) => [`lib/${index}.ts`, '']);
  const repo = branchFrom({ ...NOTES_PROJECT, ...Object.fromEntries(padding) });
  repo.commit({ 'new.ts': mailTool() });
  const fourCores = preload(`import os from 'node:os';
    import { syncBuiltinESMExports } from 'node:module';
    os.availableParallelism = () => 4;
    syncBuiltinESMExports();
    process.on('worker', (thread) => thread.on('exit', (code) => code || console.error('done')));`);
  const args = ['--since', 'main', '--format', 'json'];
  const { stdout, stderr } = await node(
    [...fourCores, BIN, ...args, '--cache-dir', folderWith().path],
    { cwd: repo.path },
  );
  // Threads that parse are stopped from outside, so only this one exits with 0.
  expect(stderr).toBe('done\n');
  expect(stdout).toBe((await trustlint(repo.path, ...args, '--no-cache')).stdout);
});

test('the bench prints a ratio for each chosen row', async () => {
  const options = ['--rows', 'cold,warm', '--runs', '1', '--json'];
  const { stdout } = await node([BENCH, folderWith(NOTES_PROJECT).path, ...options]);
  expect(JSON.parse(stdout).rows).toEqual({
    'cold check vs ESLint': expect.objectContaining({ ratio: expect.any(Number) }),
    'warm check vs ESLint': expect.objectContaining({ ratio: expect.any(Number) }),
  });
});

test("the bench's generated project gives the analysis work to do", async () => {
  const { path } = folderWith();
  generateProject(path, { lines: 2000, tools: 4, migrations: 4 });
  const { coverage, findings, gaps } = await analyze({ root: path });
  expect(coverage).toMatchObject({ tools: 4, modelCalls: 4, labelledColumns: 2 });
  expect(findings.map(({ file }) => file)).toEqual(['src/tools/1.ts', 'src/tools/3.ts']);
  expect(gaps).toEqual([]);
});
