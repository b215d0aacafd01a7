import { spawnSync } from 'node:child_process';
import { expect } from 'vitest';

/** Runs a command line as a user would: without what `npm run` adds to the environment. */
export function shell(folder, command, env = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local_prefix)|NODE_PATH$)/.test(name),
  );
  const PATH = process.env.PATH.split(':')
    .filter((entry) => !entry.includes('node_modules'))
    .join(':');
  const { status, stdout, stderr } = spawnSync('sh', ['-c', command], {
    cwd: folder.path,
    encoding: 'utf8',
    env: { ...Object.fromEntries(inherited), PATH, ...env },
  });
  return { status, stdout, stderr };
}

export function succeed(folder, command) {
  const { status, stdout, stderr } = shell(folder, command);
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

export function install(folder, ...packages) {
  const list = packages.map((name) => `'${name}'`).join(' ');
  succeed(folder, `npm install --save-dev --prefer-offline --no-audit --no-fund ${list}`);
  return folder;
}
