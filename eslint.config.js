import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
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
