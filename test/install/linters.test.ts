import { spawn } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { expect, inject, onTestFinished, test } from 'vitest';
import {
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-jsonrpc/node.js';
import { folderWith } from '../support/folder.js';
import { AGENT, NOTES_PROJECT } from '../support/samples.js';
import { install, shell, succeed } from './shell.js';

const RULE = 'no-untrusted-model-context';

const projectWith = (...packages) =>
  install(folderWith({ ...NOTES_PROJECT, 'package.json': {} }), inject('tarball'), ...packages);

function eslintProject(version, ...packages) {
  const folder = projectWith(
    `eslint@${version}`,
    'typescript-eslint@8',
    'typescript@6',
    ...packages,
  );
  succeed(folder, 'npx --no -- trustlint init');
  return folder;
}

test.each([9, 10])(
  'ESLint %i, with the config that init writes and with one in CommonJS',
  (version) => {
    const folder = eslintProject(version).write({
      'other.cjs': `module.exports = [{ files: ['**/*.ts'] }, require('trustlint/eslint').configs.recommended];`,
    });
    for (const options of ['', '--concurrency 2', '--config other.cjs']) {
      const { stdout } = shell(folder, `npx --no -- eslint --format json ${options} src`);
      expect(JSON.parse(stdout).flatMap(({ messages }) => messages)).toMatchObject([
        { ruleId: `trustlint/${RULE}`, line: 6, severity: 2 },
      ]);
    }
  },
);

test('oxlint', () => {
  const folder = projectWith('oxlint@1').write({
    '.oxlintrc.json': {
      jsPlugins: [{ name: 'trustlint', specifier: 'trustlint/eslint' }],
      rules: { [`trustlint/${RULE}`]: 'error' },
    },
  });
  expect(
    JSON.parse(shell(folder, 'npx --no -- oxlint --format json src').stdout).diagnostics,
  ).toMatchObject([
    { code: `trustlint(${RULE})`, filename: 'src/agent.ts', labels: [{ span: { line: 6 } }] },
  ]);
});

test("VS Code's ESLint language server, on an unsaved edit", async () => {
  const folder = eslintProject(10, 'vscode-langservers-extracted@4');
  const server = spawn(folder.at('node_modules/.bin/vscode-eslint-language-server'), ['--stdio'], {
    cwd: folder.path,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  onTestFinished(() => void server.kill());
  const editor = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  // Otherwise a request to a server that has crashed would wait for ever.
  server.on('exit', () => editor.dispose());
  const workspaceFolder = { uri: pathToFileURL(folder.path).href, name: 'app' };
  const settings = {
    validate: 'on',
    run: 'onType',
    nodePath: null,
    experimental: {},
    problems: {},
    rulesCustomizations: [],
    workspaceFolder,
  };
  editor.onRequest((method) => (method === 'workspace/configuration' ? [settings] : null));
  editor.listen();
  await editor.sendRequest('initialize', {
    processId: process.pid,
    rootUri: workspaceFolder.uri,
    capabilities: {},
  });

  const uri = pathToFileURL(folder.at('src/agent.ts')).href;
  const diagnostics = async () =>
    (await editor.sendRequest('textDocument/diagnostic', { textDocument: { uri } })).items;
  await editor.sendNotification('textDocument/didOpen', {
    textDocument: { uri, languageId: 'typescript', version: 1, text: AGENT },
  });
  expect(await diagnostics()).toMatchObject([
    { code: `trustlint/${RULE}`, range: { start: { line: 5 } } },
  ]);

  await editor.sendNotification('textDocument/didChange', {
    textDocument: { uri, version: 2 },
    contentChanges: [{ text: AGENT.replace('reorder: server.reorder', '') }],
  });
  expect(await diagnostics()).toEqual([]);
});
