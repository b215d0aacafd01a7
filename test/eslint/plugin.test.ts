import { fileURLToPath } from 'node:url';
import { ESLint } from 'eslint';
import tseslint from 'typescript-eslint';
import { expect, test } from 'vitest';
// The plugin starts a worker, which cannot load TypeScript source.
import plugin from '../../dist/rules/eslint-plugin.js';
import { analyze } from '../../index.js';
import { eslintNameOf } from '../../rules/suppressions.js';
import { folderWith } from '../support/folder.js';
import { mailTool, RECIPIENT_RULE as RULE } from '../support/samples.js';

function lintFolder(cwd) {
  const overrideConfig = [
    { files: ['**/*.{ts,tsx}'], languageOptions: { parser: tseslint.parser } },
    plugin.configs.recommended,
  ];
  return new ESLint({ cwd, overrideConfig, overrideConfigFile: true }).lintFiles('.');
}

const messagesFor = async (files) =>
  (await lintFolder(folderWith(files).path)).flatMap((it) => it.messages);

test('shows what the CLI shows, on the vulnerable example', async () => {
  const example = fileURLToPath(new URL('../../examples/refund-agent/vulnerable', import.meta.url));
  const root = folderWith().copy(example).path;
  const inEslint = (await lintFolder(root)).flatMap(({ filePath, messages }) =>
    messages.map((it) => [
      filePath,
      it.ruleId,
      it.severity,
      it.line,
      it.column,
      it.endLine,
      it.endColumn,
      it.message,
    ]),
  );
  const inCli = (await analyze({ root })).findings
    .filter(({ file }) => /\.tsx?$/.test(file))
    .map((it) => [
      `${root}/${it.file}`,
      `trustlint/${eslintNameOf(it)}`,
      it.severity === 'error' ? 2 : 1,
      it.line,
      it.column,
      it.endLine,
      it.endColumn,
      it.message,
    ]);
  expect(inCli.length).toBeGreaterThan(5);
  expect(inEslint.sort()).toEqual(inCli.sort());
});

test.each([
  `// trustlint-disable-next-line ${RULE} -- known`,
  `// eslint-disable-next-line trustlint/${RULE}`,
])('%s silences it, and is not called unused', async (comment) => {
  expect(await messagesFor({ 'a.ts': mailTool({ comment }) })).toEqual([]);
});

test('a byte order mark and CRLF move nothing', async () => {
  const windows = `\uFEFF${mailTool().replaceAll('\n', '\r\n')}`;
  const positions = async (text) =>
    (await messagesFor({ 'a.ts': text })).map((it) => [it.line, it.column, it.endColumn]);
  expect(await positions(windows)).toEqual(await positions(mailTool()));
});

test('a bad config is one message, not a crash', async () => {
  expect(await messagesFor({ 'a.ts': '', 'trustlint.config.json': { colums: [] } })).toMatchObject([
    { line: 1, message: expect.stringContaining('Did you mean "columns"?') },
  ]);
});

test('every rule links to its page', () => {
  for (const [name, { meta }] of Object.entries(plugin.rules)) {
    const page = name.replace('no-inferred', 'no-untrusted');
    expect(meta.docs.url).toBe(new URL(`../../docs/rules/${page}.md`, import.meta.url).href);
  }
});
