const IMPORT = "import trustlint from 'trustlint/eslint';";

export const ESLINT_LINES = [
  `  ${IMPORT}`,
  '  export default [/* what you have */ trustlint.configs.recommended];',
];

export const ESLINT_TEMPLATE = `${IMPORT}
import tseslint from 'typescript-eslint';

export default [
  { files: ['**/*.{ts,tsx,mts,cts,jsx}'], languageOptions: { parser: tseslint.parser } },
  trustlint.configs.recommended,
];
`;
