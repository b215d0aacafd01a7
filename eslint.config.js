import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const SOURCE = ['index.ts', '{analyzers,rules,cli,runtime}/**/*.ts'];

function forbidImports(files, regex, message) {
  return {
    files,
    rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] },
  };
}

export default defineConfig(
  globalIgnores(['dist/', 'coverage/']),
  { languageOptions: { globals: globals.node } },
  js.configs.recommended,
  tseslint.configs.recommended,
  { rules: { curly: ['error', 'multi-line'] } },
  {
    files: SOURCE,
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname },
    },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    files: SOURCE,
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts'],
      'import-x/resolver-next': [createNodeResolver({ extensionAlias: { '.js': ['.ts', '.js'] } })],
    },
    rules: {
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-duplicates': ['error', { 'prefer-inline': true }],
      // `import { type A }` still loads the module, but the cycle rule takes it for `import type`.
      '@typescript-eslint/no-import-type-side-effects': 'error',
      'no-nested-ternary': 'error',
    },
  },
  {
    files: ['test/**', 'examples/**'],
    rules: { '@typescript-eslint/no-explicit-any': 'off' },
  },
  forbidImports(
    ['analyzers/**'],
    '^(\\.\\./)+(rules|cli)/',
    'Imports point one way: cli → rules → analyzers.',
  ),
  forbidImports(['rules/**'], '^(\\.\\./)+cli/', 'Imports point one way: cli → rules → analyzers.'),
  forbidImports(['runtime/**'], '.', 'The runtime ships to browsers and imports nothing.'),
);
