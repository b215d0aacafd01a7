import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const SOURCE = ['index.ts', '{analyzers,rules,cli,runtime}/**/*.ts'];

/** The folders of `analyzers`. Each may load code only from those before it. */
const LAYERS = [
  'vocabulary',
  'lower',
  'project',
  'schema',
  'values',
  'libraries',
  'flow',
  'graph',
  'containment',
  'text',
  'storage',
  'consumers',
];

const ONE_WAY = 'Imports point one way: cli → rules → analyzers.';
const NO_FRONT_ENDS = { regex: '^(\\.\\./)+(rules|cli)/', message: ONE_WAY };
const ONLY_EFFECTS = {
  regex: '^(\\.\\./)+flow/(?!effects\\.js$)',
  allowTypeImports: true,
  message: 'What comes after the interpreter loads only its output, flow/effects.ts.',
};

function forbidImports(files, ...patterns) {
  return { files, rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

function forbidLaterLayers(layer, index) {
  const later = LAYERS.slice(index + 1).join('|');
  const noLaterLayers = {
    regex: `^(\\.\\./)+(${later})/`,
    allowTypeImports: true,
    message: `Imports point one way: ${LAYERS.toReversed().join(' → ')}.`,
  };
  return forbidImports(
    [`analyzers/${layer}/**`],
    NO_FRONT_ENDS,
    ...(later ? [noLaterLayers] : []),
    ...(index > LAYERS.indexOf('flow') ? [ONLY_EFFECTS] : []),
  );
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
  forbidImports(['analyzers/**'], NO_FRONT_ENDS),
  LAYERS.map(forbidLaterLayers),
  forbidImports(['rules/**'], { regex: '^(\\.\\./)+cli/', message: ONE_WAY }),
  forbidImports(['runtime/**'], {
    regex: '.',
    message: 'The runtime ships to browsers and imports nothing.',
  }),
);
