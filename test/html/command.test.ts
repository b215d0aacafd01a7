import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { checkoutOf } from '../../cli/formats/html/checkout.js';
import { trustlint } from '../support/cli.js';
import { branchFrom, folderWith } from '../support/folder.js';
import { mailTool, RECIPIENT_RULE } from '../support/samples.js';
import { at } from './reports.js';

describe('report', () => {
  test('exits 0 whatever it finds, and writes the same file each time', async () => {
    const folder = folderWith({ 'a.ts': mailTool() });
    expect(await trustlint(folder.path, 'report')).toEqual({
      exit: 0,
      stdout: '1 error and 0 warnings. Wrote trustlint-report.html\n',
      stderr: '',
    });
    await trustlint(folder.path, 'report', '--output', 'out/again.html');
    expect(folder.read('trustlint-report.html')).toContain(RECIPIENT_RULE);
    expect(folder.read('out/again.html')).toBe(folder.read('trustlint-report.html'));
    expect(folder.read('out/again.html')).not.toContain(folder.path);
  });

  test('exits 2 for a file that cannot be analysed, and reports the rest', async () => {
    const folder = folderWith({ 'a.ts': mailTool(), 'broken.ts': 'const = ;' });
    expect(await trustlint(folder.path, 'report')).toMatchObject({ exit: 2 });
    expect(folder.read('trustlint-report.html')).toContain('1 file not analysed');
    expect(folder.read('trustlint-report.html')).toContain(RECIPIENT_RULE);
  });

  test('is the only command that loads the HTML and layout libraries', () => {
    const bin = fileURLToPath(new URL('../../dist/cli/bin.js', import.meta.url));
    const options = {
      cwd: folderWith({ 'a.ts': mailTool() }).path,
      encoding: 'utf8',
      maxBuffer: Infinity,
      env: { ...process.env, NODE_DEBUG: 'esm' },
    };
    const loadedBy = (command) => {
      const { stderr } = spawnSync(process.execPath, [bin, command], options);
      return ['@dagrejs', 'hastscript', 'git-url-parse'].filter((name) =>
        stderr.includes(`/${name}/`),
      );
    };
    expect(loadedBy('check')).toEqual([]);
    expect(loadedBy('report')).toHaveLength(3);
  });

  test("leaves out the remote's credentials", async () => {
    const folder = branchFrom({ 'a.ts': mailTool() });
    folder.git('remote', 'add', 'origin', 'https://robot:made-up-token@github.com/acme/shop.git');
    await trustlint(folder.path, 'report');
    expect(folder.read('trustlint-report.html')).toContain('"https://github.com/acme/shop/blob/');
    expect(folder.read('trustlint-report.html')).not.toMatch(/robot|made-up-token/);
  });
});

describe('links to the source', () => {
  const FILE = '[id] #1.ts';

  function repositoryWith(remote) {
    const folder = branchFrom({ [`web/${FILE}`]: '', 'web/edited.ts': '' });
    folder.git('remote', 'add', 'origin', remote);
    return folder;
  }

  test.each([
    ['git@github.com:acme/shop.git', 'https://github.com/acme/shop/blob/@#L7'],
    ['git@github.com-work:acme/shop', 'https://github.com/acme/shop/blob/@#L7'],
    ['ssh://git@gitlab.example.com:2222/a/b/c.git', 'https://gitlab.example.com/a/b/c/-/blob/@#L7'],
    ['https://gitlab.example.com:8443/a/b.git', 'https://gitlab.example.com:8443/a/b/-/blob/@#L7'],
    ['https://me@bitbucket.org/acme/shop.git', 'https://bitbucket.org/acme/shop/src/@#lines-7'],
    ['https://codeberg.org/acme/shop', 'https://codeberg.org/acme/shop/src/commit/@#L7'],
    ['https://git.example.com/acme/shop.git', undefined],
    ['../shop', undefined],
  ])('for %s', (remote, expected) => {
    const folder = repositoryWith(remote);
    const path = `${folder.git('rev-parse', 'HEAD').trim()}/web/%5Bid%5D%20%231.ts`;
    expect(checkoutOf(folder.at('web')).urlOf(at(FILE, 7))).toBe(expected?.replace('@', path));
  });

  test('are only for files that are as the commit has them', () => {
    const folder = repositoryWith('git@github.com:acme/shop.git');
    const checkout = checkoutOf(folder.write({ 'web/edited.ts': '1', 'web/new.ts': '' }).at('web'));
    expect([FILE, 'edited.ts', 'new.ts'].filter((file) => checkout.urlOf(at(file)))).toEqual([
      FILE,
    ]);
    expect(checkout).toMatchObject({ name: 'acme/shop/web', commit: { hasChanges: true } });
  });
});
