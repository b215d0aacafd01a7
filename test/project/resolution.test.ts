import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadProject } from '../../analyzers/project/load.js';

function projectOf(files) {
  const textOf = (content) => (typeof content === 'object' ? JSON.stringify(content) : content);
  return loadProject({
    root: '.',
    source: { list: () => Object.keys(files), read: (file) => textOf(files[file]) },
  });
}

/** Resolves each key of `expected` from `from`. A string stands for a module. */
async function expectResolved(files, from, expected) {
  const project = await projectOf(files);
  const actual = Object.keys(expected).map((specifier) => {
    const resolution = project.resolve(from, specifier);
    return [specifier, resolution.kind === 'module' ? resolution.file : resolution];
  });
  expect(Object.fromEntries(actual)).toEqual(expected);
  expect(project.gaps).toEqual([]);
}

const pkg = (specifier) => ({ kind: 'package', specifier });
const missing = (path) => ({ kind: 'missing', path });
const paths = (paths, more = {}) => ({ compilerOptions: { paths, ...more } });

test('relative paths', () =>
  expectResolved(
    {
      'a.ts': '',
      'b.js': '',
      'b.d.ts': '',
      'c.mts': '',
      'd/index.tsx': '',
      'e.d.ts': '',
      'f.service.ts': '',
      'index.ts': '',
    },
    'd/index.tsx',
    {
      '../a': 'a.ts',
      '../a.js': 'a.ts',
      '../a.ts?worker': 'a.ts',
      '../b': 'b.js',
      '../c.mjs': 'c.mts',
      '.': 'd/index.tsx',
      '..': 'index.ts',
      '../e': 'e.d.ts',
      '../f.service': 'f.service.ts',
      './style.css': { kind: 'asset' },
      './absent': missing('d/absent'),
    },
  ));

test('packages, by every kind of specifier', () =>
  expectResolved({}, 'a.ts', {
    'node:fs/promises': pkg('fs/promises'),
    'npm:ai@5': pkg('ai'),
    'npm:@scope/a@^1.2/b': pkg('@scope/a/b'),
    'jsr:@supabase/supabase-js@2': pkg('@supabase/supabase-js'),
    'https://esm.sh/v135/openai@4.1?target=deno': pkg('openai'),
    'https://deno.land/x/postgres@v0.17.0/mod.ts': pkg('postgres'),
    'cloudflare:workers': pkg('cloudflare:workers'),
    'katex/dist/katex.css': { kind: 'asset' },
  }));

test('tsconfig paths and baseUrl', () =>
  expectResolved(
    {
      'web/tsconfig.json': `// comment\n${JSON.stringify(
        paths(
          {
            '@/*': ['absent/*', '*'],
            '@/db/*': ['../../db/*'],
            env: ['env.server.ts'],
            '*': ['types/*'],
          },
          { baseUrl: 'src' },
        ),
      )}`,
      'web/src/lib/a.ts': '',
      'web/src/env.server.ts': '',
      'db/client.ts': '',
    },
    'web/src/app/page.tsx',
    {
      '@/lib/a': 'web/src/lib/a.ts',
      '@/db/client': 'db/client.ts',
      env: 'web/src/env.server.ts',
      'lib/a': 'web/src/lib/a.ts',
      '@/db/generated': missing('db/generated'),
      zod: pkg('zod'),
    },
  ));

test('extends through the workspace, a cycle and a published preset', () =>
  expectResolved(
    {
      'package.json': { devDependencies: { '@tsconfig/node20': '^20' } },
      'tooling/package.json': { name: '@acme/tsconfig' },
      'tooling/base.json': {
        extends: '../app/tsconfig',
        ...paths({ 'own/*': ['${configDir}/src/*'], shared: ['./shared'] }),
      },
      'tooling/shared.ts': '',
      'app/tsconfig.json': { extends: ['@tsconfig/node20', '@acme/tsconfig/base.json'] },
      'app/src/a.ts': '',
    },
    'app/src/b.ts',
    { 'own/a': 'app/src/a.ts', shared: 'tooling/shared.ts' },
  ));

test('project references and jsconfig', () =>
  expectResolved(
    {
      'tsconfig.json': { references: [{ path: './tsconfig.app.json' }] },
      'tsconfig.app.json': paths({ 'app/*': ['./src/*'] }),
      'src/jsconfig.json': paths({ 'here/*': ['./*'] }),
      'src/a.ts': '',
    },
    'src/b.ts',
    { 'app/a': 'src/a.ts', 'here/a': 'src/a.ts' },
  ));

test('a broken or missing extends is a gap, and the rest still resolves', async () => {
  const project = await projectOf({
    'tsconfig.json': { extends: ['./absent.json', './broken.json'], ...paths({ 'x/*': ['./*'] }) },
    'broken.json': '{ "compilerOptions": ',
    'a.ts': '',
  });
  expect(project.resolve('b.ts', 'x/a')).toEqual({ kind: 'module', file: 'a.ts' });
  expect(project.gaps).toMatchObject([
    { file: 'tsconfig.json', reason: expect.stringContaining('./absent.json') },
    { file: 'broken.json', reason: expect.stringContaining('not valid JSON') },
  ]);
});

test('aliases that only a bundler knows', () =>
  expectResolved({ 'src/lib/a.ts': '' }, 'src/b.ts', {
    '~/lib/a': 'src/lib/a.ts',
    '$lib/a': 'src/lib/a.ts',
    '@/absent': missing('absent'),
  }));

test('package.json imports', () =>
  expectResolved(
    {
      'package.json': { imports: { '#db/*': { default: './dist/db/*.js' }, '#sql': 'pg' } },
      'src/db/a.ts': '',
    },
    'src/b.ts',
    { '#db/a': 'src/db/a.ts', '#sql': pkg('pg'), '#other': missing('#other') },
  ));

test('Deno import maps', () =>
  expectResolved(
    {
      'fn/deno.json': { importMap: './map.json', imports: { llm: 'npm:openai@4' } },
      'fn/map.json': { imports: { 'shared/': '../shared/' } },
      'shared/a.ts': '',
    },
    'fn/chat/index.ts',
    {
      llm: pkg('openai'),
      'llm/helpers/zod': pkg('openai/helpers/zod'),
      'shared/a.ts': 'shared/a.ts',
    },
  ));

test('workspace packages, built or not', () =>
  expectResolved(
    {
      'a/package.json': {
        name: '@acme/a',
        exports: {
          '.': { types: './dist/index.d.ts', import: './dist/esm/index.mjs' },
          './tools/*': './src/tools/*.ts',
        },
      },
      'a/src/index.ts': '',
      'a/src/tools/pay.ts': '',
      'b/package.json': { name: 'b', main: 'compiled/main.js' },
      'b/tsconfig.json': { compilerOptions: { outDir: 'compiled', rootDir: 'code' } },
      'b/code/main.ts': '',
      'c/package.json': { name: 'c' },
      'c/deep/file.js': '',
      'app/package.json': { name: 'openai', dependencies: { openai: '^4' } },
      'app/index.ts': '',
    },
    'app/index.ts',
    {
      '@acme/a': 'a/src/index.ts',
      '@acme/a/tools/pay': 'a/src/tools/pay.ts',
      b: 'b/code/main.ts',
      '../b': 'b/code/main.ts',
      'c/deep/file': 'c/deep/file.js',
      'c/absent': missing('c/absent'),
      openai: pkg('openai'),
    },
  ));

test('versions, from the nearest manifest, a catalog or an import map', async () => {
  const project = await projectOf({
    'package.json': { dependencies: { ai: '^4.3.0', zod: '>=3', pg: 'latest' } },
    'pnpm-workspace.yaml': 'catalog:\n  openai: 6.1\ncatalogs:\n  old:\n    knex: ~2.0.0\n',
    'app/package.json': {
      dependencies: { ai: 'npm:ai@5.0.1', openai: 'catalog:', knex: 'catalog:old' },
    },
    'app/deno.json': { imports: { hono: 'jsr:@hono/hono@^4' } },
  });
  const names = ['ai', 'zod', 'pg', 'openai', 'knex', 'hono'];
  expect(names.map((name) => project.majorVersionOf('app/a.ts', name))).toEqual([
    5,
    3,
    undefined,
    6,
    2,
    4,
  ]);
  expect(project.majorVersionOf('a.ts', 'ai')).toBe(4);
  expect([project.packageOf('app/src/a.ts'), project.packageOf('lib/a.ts')]).toEqual(['app', '']);
});

test('no settings file or specifier makes resolution throw', async () => {
  const word = fc.constantFrom(
    'name',
    'exports',
    'imports',
    'main',
    'extends',
    'references',
    'path',
    'paths',
    'compilerOptions',
    'baseUrl',
    'outDir',
    'importMap',
    'dependencies',
    '.',
    './*',
    '*',
    '#a',
    'a',
    'a/',
    '..',
    './a',
    '/',
    '',
    '__proto__',
    'constructor',
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      word,
      fc.jsonValue({ maxDepth: 0 }),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(word, tie('value'), { maxKeys: 4 }),
    ),
  }));
  const file = fc.oneof(fc.dictionary(word, value), fc.string());
  const files = fc.record({
    'package.json': file,
    'tsconfig.json': file,
    'deno.json': file,
    'a/package.json': file,
  });
  await fc.assert(
    fc.asyncProperty(files, fc.oneof(word, fc.string()), async (settings, specifier) => {
      const project = await projectOf({ ...settings, 'a/index.ts': '' });
      const resolution = project.resolve('a/index.ts', specifier);
      expect(resolution.kind !== 'module' || project.modules.has(resolution.file)).toBe(true);
      expect(project.majorVersionOf('a/index.ts', specifier) ?? 0).toBeTypeOf('number');
    }),
    { seed: 1, numRuns: 1000 },
  );
});
