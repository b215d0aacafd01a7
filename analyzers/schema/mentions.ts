import { lineStartsOf, locate, type Location } from '../location.js';
import type { Project } from '../project/project.js';
import type { Catalogue } from './catalogue.js';
import type { Column } from './model.js';
import { withoutSchema } from './names.js';

/** A name with its aliases: a column or a table. */
type Named = Pick<Column, 'name' | 'aliases'>;

/** Places that cannot be analysed, and that name the column or select `*` from its table. */
export function mentionsOf(project: Project, catalogue: Catalogue, column: Column): Location[] {
  const exposures = [
    column,
    ...catalogue
      .tables()
      .flatMap(({ columns }) => columns)
      .filter(({ lineage }) => lineage?.some((origin) => origin.column === column)),
  ];
  const finders = exposures.map(finderOf);
  const spansIn = (text: string): [number, number][] => finders.flatMap((find) => find(text));
  const inFiles = project.foreignFiles.flatMap((file) => {
    const text = project.textOf(file);
    const spans = spansIn(text).sort(([a], [b]) => a - b);
    const lineStarts = spans.length > 0 ? lineStartsOf(text) : [];
    const locations = spans.map(([start, end]) => locate(file, lineStarts, start, end));
    return locations.filter(({ line }, index) => line !== locations[index - 1]?.line);
  });
  const inStatements = catalogue.objects.unparsed
    .filter(({ parsed }) => spansIn(parsed.tokens.map(({ text }) => text).join(' ')).length > 0)
    .map(({ gap: { file, line, column, endLine, endColumn } }) => ({
      file,
      line,
      column,
      endLine,
      endColumn,
    }));
  return [...inFiles, ...inStatements];
}

/** A column's name alone is too common a word, so the text has to name its table too. */
function finderOf(column: Column): (text: string) => [number, number][] {
  const table = namesPattern(column.table);
  // A class is named for one row: `PurchaseOrder` for `purchase_orders`.
  const hasTable = new RegExp(`(?<![a-z])(?:${table.replace(/s(?=\||$)/g, 's?')})(?![a-z])`, 'i');
  const star = String.raw`\*[^;*]{0,200}?\bfrom\s+(?:[\w"\x60]+\s*\.\s*)?["\x60\\]*(?:${table})\b`;
  const use = new RegExp(
    String.raw`\b(?:${namesPattern(column)})\b|(?<=(?:select|[,.])\s{0,40})${star}`,
    'gi',
  );
  return (text) =>
    hasTable.test(text)
      ? [...text.matchAll(use)].map(({ 0: { length }, index }) => [index, index + length])
      : [];
}

function namesPattern({ name, aliases }: Named): string {
  return [withoutSchema(name), ...aliases]
    .map((one) =>
      one
        .replace(
          /[^\w]/g,
          (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
        )
        .replace(/(?<=.)_/g, '_?'),
    )
    .join('|');
}
