import { existsSync } from 'node:fs';
import { expect, inject, test } from 'vitest';
import { brief } from '../support/cli.js';
import { folderWith } from '../support/folder.js';
import { NOTES_PROJECT } from '../support/samples.js';
import { install, shell, succeed } from './shell.js';

const FINDINGS = ['src/agent.ts:6 no-untrusted-model-context'];
const project = () =>
  folderWith({ ...NOTES_PROJECT, 'package.json': { private: true, type: 'module' } });

function expectToWork(folder, node = 'node') {
  const bin = shell(
    folder,
    `PATH="$(dirname "$(command -v '${node}')"):$PATH" node_modules/.bin/trustlint --format json`,
  );
  expect(bin).toMatchObject({ status: 1, stderr: '' });
  expect(brief(JSON.parse(bin.stdout))).toEqual(FINDINGS);

  folder.write({
    'use.test.js': `import { analyze } from 'trustlint';
      import plugin from 'trustlint/eslint';
      console.log(JSON.stringify({ ...(await analyze({ root: '.' })), plugin: plugin.meta.name }));`,
  });
  const api = JSON.parse(succeed(folder, `'${node}' use.test.js`));
  expect([brief(api), api.plugin]).toEqual([FINDINGS, 'trustlint']);
}

test('with npm from a tarball, with no ESLint or TypeScript', () => {
  const folder = install(project(), inject('tarball'));
  const has = (path) => existsSync(folder.at(`node_modules/${path}`));
  expect(['eslint', 'typescript'].filter(has)).toEqual([]);
  const shipped = [
    'trustlint/LICENSE',
    'trustlint/CHANGELOG.md',
    'trustlint/dist/config.schema.json',
  ];
  expect(shipped.filter(has)).toEqual(shipped);
  expectToWork(folder);
});

test('with npm from a git URL', () => {
  expectToWork(install(project(), inject('gitUrl')));
});

test('with pnpm', () => {
  const pnpm = install(folderWith({ 'package.json': {} }), 'pnpm@10').at('node_modules/.bin/pnpm');
  const folder = project();
  succeed(folder, `'${pnpm}' add --save-dev '${inject('tarball')}'`);
  expectToWork(folder);
});

test('beside TypeScript 7, which can read its types', () => {
  const folder = install(project(), inject('tarball'), 'typescript@7').write({
    'types.test.ts': `import { analyze, type Report } from 'trustlint';
      import { Untrusted } from 'trustlint/untrusted';
      export const report: Report = await analyze({ root: '.', config: { columns: [] } });
      export const text: string = new Untrusted('a', 'mail').forDisplay();`,
  });
  expectToWork(folder);
  succeed(folder, 'npx --no -- tsc --noEmit --strict --module nodenext types.test.ts');
});

test.runIf(process.env.OTHER_NODE)('on the Node at $OTHER_NODE', () => {
  expectToWork(install(project(), inject('tarball')), process.env.OTHER_NODE);
});

test('trustlint/untrusted loads nothing else', () => {
  const folder = install(project(), inject('tarball')).write({
    'hooks.js': `import { writeSync } from 'node:fs';
      export function load(url, context, next) {
        writeSync(1, url + '\\n');
        return next(url, context);
      }`,
    'use.js': `import { register } from 'node:module';
      register('./hooks.js', import.meta.url);
      await import('trustlint/untrusted');`,
  });
  expect(succeed(folder, 'node use.js')).toMatch(/^.*\/runtime\/untrusted\.js\n$/);
});
