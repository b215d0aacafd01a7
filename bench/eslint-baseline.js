// The least that ESLint can do with the same files: parse them, and run one trivial rule.
import { readFileSync } from 'node:fs';
import { ESLint } from 'eslint';
import tseslint from 'typescript-eslint';

const [root, fileList] = process.argv.slice(2);
const eslint = new ESLint({
  cwd: root,
  // The project's own config is code, and must not run.
  overrideConfigFile: true,
  allowInlineConfig: false,
  overrideConfig: {
    files: ['**/*.{ts,tsx,mts,cts,js,jsx,mjs,cjs}'],
    languageOptions: { parser: tseslint.parser },
    rules: { 'no-debugger': 'error' },
  },
});
await eslint.lintFiles(JSON.parse(readFileSync(fileList, 'utf8')));
