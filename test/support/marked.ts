import { expect } from 'vitest';
import { analyze } from '../../index.js';
import { folderWith } from './folder.js';

const MARKER = /(?:\/\/|--|\/\*) (expect|sink|verdict): ([\w., -]+?)(?=\s*(?:$|\/\/|\*\/))/g;

/**
 * Analyses a project whose lines end in markers, and expects exactly the marked findings:
 *
 *     // expect: <rule>, …             a finding, or a step of its trace, covers the line
 *     // sink: <table.column> <kind>   a sink of the column does
 *     // verdict: <verdict>            a handler with that verdict does
 */
export async function expectMarked(files, config = undefined) {
  const report = await analyze({ root: folderWith(files).path, config });
  const markers = Object.entries(files).flatMap(([file, text]) => markersIn(file, text));
  const claims = [
    ...report.findings.map((it) => ({ ...it, kind: 'expect', value: it.rule })),
    ...report.authorisers.map((it) => ({ ...it, kind: 'verdict', value: it.verdict })),
    ...report.columns.flatMap(({ table, column, sinks }) =>
      sinks.map((it) => ({ ...it, kind: 'sink', value: `${table}.${column} ${it.kind}` })),
    ),
  ];
  const missing = markers.filter((marker) => !claims.some((claim) => meets(claim, marker)));
  const surplus = claims.filter(
    (claim) => claim.kind === 'expect' && !markers.some((marker) => meets(claim, marker)),
  );
  expect({ missing: missing.map(describe), surplus: surplus.map(describe) }).toEqual({
    missing: [],
    surplus: [],
  });
  expect(report.failures).toEqual([]);
  return report;
}

function markersIn(file, text) {
  if (typeof text !== 'string') return [];
  return text
    .split('\n')
    .flatMap((code, index) =>
      [...code.matchAll(MARKER)].flatMap(([, kind, values]) =>
        values.split(', ').map((value) => ({ kind, value, file, line: index + 1 })),
      ),
    );
}

function meets(claim, { kind, value, file, line }) {
  const covers = (span) => span.file === file && span.line <= line && line <= span.endLine;
  return (
    claim.kind === kind && claim.value === value && [claim, ...(claim.trace ?? [])].some(covers)
  );
}

function describe({ value, file, line }) {
  return `${value} at ${file}:${line}`;
}
