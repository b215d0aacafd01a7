import { visible } from '../formats/text.js';
import type { Survey } from './survey.js';

/** Guesses are comments, so that the config says only what the team has decided. */
export function configTemplate({ likely }: Survey): string {
  const guesses = likely.map(
    ({ name, reason }) => `    // ${visible(JSON.stringify(name))}, // ${reason}\n`,
  );
  return `{
  "$schema": "./node_modules/trustlint/dist/config.schema.json",
  // Columns that hold text an outsider wrote, as "table.column".
  "columns": [${guesses.length > 0 ? `\n${guesses.join('')}  ` : ''}],
  // Functions that return such text, as "./src/ocr.ts#readScan".
  "sources": [],
  // Functions that pay, send or delete, as "@acme/billing#payOut".
  "actions": [],
  // Files to leave out, in .gitignore syntax.
  "ignore": [],
  "rules": {}
}
`;
}
