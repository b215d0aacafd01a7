import type { Column } from '../../analyzers/schema/model.js';
import { namesOutsideText } from '../../analyzers/vocabulary/text.js';
import { columnName } from '../../rules/report-parts.js';
import type { Outcome } from '../support/analysis.js';

/** What a first run finds out about a project. */
export interface Survey {
  sdks: string[];
  tables: number;
  labelled: string[];
  likely: { name: string; reason: string }[];
}

export function surveyOf({ report, databases }: Outcome): Survey {
  const tables = databases?.all.flatMap((catalogue) => catalogue.tables()) ?? [];
  const namesWith = (label: string): string[] =>
    report.columns.filter((column) => column.label === label).map(columnName);
  const labelled = namesWith('declared');
  const inferred = namesWith('inferred');
  const baseTables = tables.filter(({ kind }) => kind === 'table');
  const named = baseTables
    .flatMap(({ columns }) => columns.filter(isLikelyUntrusted))
    .map(({ table, name }) => `${table.name}.${name}`)
    .filter((name) => !labelled.includes(name) && !inferred.includes(name));
  return {
    sdks: [...new Set(report.modelCalls.map(({ library }) => library))].sort(),
    tables: baseTables.length,
    labelled,
    likely: [
      ...inferred.map((name) => ({ name, reason: 'a document, mail or web reader fills it' })),
      ...[...new Set(named)].map((name) => ({ name, reason: 'a guess from its name' })),
    ],
  };
}

function isLikelyUntrusted({ type, name }: Column): boolean {
  return type === 'text' && namesOutsideText(name) && !/(_id|Id|_trust|Trust)$/.test(name);
}
