import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { folderWith } from '../support/folder.js';
import { mailTool, NOTES_PROJECT } from '../support/samples.js';

const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const BIN = fromRoot('dist/cli/bin.js');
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

test('runs that share a cache at once agree, and a warm run does not load the parser', async () => {
  const cwd = folderWith(NOTES_PROJECT).path;
  const sayParser = preload(`import { createRequire } from 'node:module';
    process.on('exit', () => {
      const loaded = Object.keys(createRequire(process.execPath).cache);
      console.error(loaded.some((file) => file.endsWith('ts-morph.js')));
    });`);
  const args = [...sayParser, BIN, '--format', 'json', '--cache-dir', folderWith().path];
  const cold = await Promise.all([1, 2, 3].map(() => node(args, { cwd })));
  const warm = await node(args, { cwd });
  expect(cold.map(({ stdout }) => stdout)).toEqual(Array(3).fill(warm.stdout));
  expect(cold.map(({ stderr }) => stderr)).toContain('true\n');
  expect(warm.stderr).toBe('false\n');
});

test('the bench prints a row for each contender', async () => {
  const { stdout } = await node([fromRoot('bench/run.js'), folderWith(NOTES_PROJECT).path, '1']);
  expect(stdout).toMatch(/^2 files[^]*peak MB[^]*ESLint[^]*trustlint, cold[^]*trustlint, warm/);
});
