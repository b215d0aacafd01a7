import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';

export function table(headings, rows) {
  return [headings, headings.map(() => '-'), ...rows]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

/** The paragraphs, as Prettier would leave them in `page`. */
export async function formatted(page, paragraphs) {
  return format(paragraphs.join('\n\n'), { ...(await resolveConfig(page)), parser: 'markdown' });
}

/** Writes the page when `script` is run, and not when a test imports it. */
export async function writeWhenRun(script, page, textOf) {
  if (process.argv[1] === fileURLToPath(script)) writeFileSync(page, await textOf());
}
