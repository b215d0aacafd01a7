import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

/** Makes the two things that a user installs from: a tarball, and a git repository with no build. */
export default function setup({ provide }) {
  const checkout = fileURLToPath(new URL('../..', import.meta.url));
  const scratch = mkdtempSync(join(tmpdir(), 'trustlint-pack-'));
  const run = (cwd, command, ...args) =>
    execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

  const [{ filename }] = JSON.parse(
    run(checkout, 'npm', 'pack', '--json', '--ignore-scripts', '--pack-destination', scratch),
  );
  provide('tarball', join(scratch, filename));

  const repository = join(scratch, 'repository');
  const files = run(
    checkout,
    'git',
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  );
  for (const file of files.split('\0').filter((it) => it && existsSync(join(checkout, it)))) {
    cpSync(join(checkout, file), join(repository, file));
  }
  run(repository, 'git', 'init');
  run(repository, 'git', 'add', '--all');
  run(
    repository,
    'git',
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '-m',
    'Copy',
  );
  provide('gitUrl', `git+${pathToFileURL(repository).href}`);

  return () => rmSync(scratch, { recursive: true });
}
