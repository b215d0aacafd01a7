import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { readConfig } from '../../analyzers/project/read-config.js';
import { trustlint } from '../support/cli.js';
import { folderWith } from '../support/folder.js';

const page = (name) => readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), 'utf8');
const blocksOf = (name, language) =>
  [...page(name).matchAll(new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``, 'g'))].map(
    ([, code]) => code,
  );

test.each([
  [{}, '.github/workflows/trustlint.yml'],
  [{ '.gitlab-ci.yml': '' }, '.gitlab/trustlint.yml'],
])('the CI page shows what init writes (%#)', async (files, written) => {
  const folder = folderWith({ ...files, 'package-lock.json': {} });
  await trustlint(folder.path, 'init');
  expect(blocksOf('ci', 'yaml').map((block) => parse(block))).toContainEqual(
    parse(folder.read(written)),
  );
});

test.each(blocksOf('config', 'jsonc?'))('config example %# is valid', async (text) => {
  await expect(readConfig({ read: () => text })).resolves.toHaveProperty('columns');
});

test.each(['check', 'consumers', 'containment', 'report', 'init', 'label'])(
  'every option of %s is on the CLI page',
  async (command) => {
    const { stdout } = await trustlint('.', command, '--help');
    const options = stdout.match(/--(?!help)[a-z-]+/g);
    expect(options.filter((option) => !page('cli').includes(option))).toEqual([]);
  },
);
