import { readFileSync } from 'node:fs';
import { formatted, table, writeWhenRun } from './markdown.js';

export const README = new URL('../README.md', import.meta.url);

const START = '<!-- Written by `npm run build && node scripts/write-rule-table.js`. -->';
const END = '<!-- End of the rule table. -->';

/** The README, with the table between its markers made from `rules`. */
export function readmeWith(rules) {
  const [before, rest] = readFileSync(README, 'utf8').split(START);
  const [, after] = rest.split(END);
  const rows = rules.map(({ name, description, severity }) => [
    `[\`${name}\`](docs/rules/${name}.md)`,
    description,
    severity,
  ]);
  const body = table(['Rule', 'What it asks', 'Default'], rows);
  return formatted(README, [before, START, body, END, after]);
}

await writeWhenRun(import.meta.url, README, async () => {
  const { allRules } = await import('../dist/rules/all-rules.js');
  return readmeWith(allRules);
});
