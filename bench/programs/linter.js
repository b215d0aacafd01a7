import { ESLint } from 'eslint';
import tseslint from 'typescript-eslint';

const { parser } = tseslint;

const CONFIGS = {
  // The least that ESLint can do with the same files.
  trivial: () => ({ languageOptions: { parser }, rules: { 'no-debugger': 'error' } }),
  typed: (root) => ({
    languageOptions: { parser, parserOptions: { projectService: true, tsconfigRootDir: root } },
    plugins: { '@typescript-eslint': tseslint.plugin },
    rules: { '@typescript-eslint/no-floating-promises': 'error' },
  }),
  trustlint: async () => {
    const { default: plugin } = await import('../../dist/rules/eslint-plugin.js');
    return { languageOptions: { parser }, ...plugin.configs.recommended };
  },
};

export async function createLinter(config, root) {
  return new ESLint({
    cwd: root,
    // The project's own config is code, and must not run.
    overrideConfigFile: true,
    allowInlineConfig: false,
    overrideConfig: {
      files: ['**/*.{ts,tsx,mts,cts,js,jsx,mjs,cjs}'],
      ...(await CONFIGS[config](root)),
    },
  });
}
