import { expect } from 'vitest';
import { expectMarked } from '../support/marked.js';

export const MARKUP = '// expect: no-untrusted-markup';
export const UNOWNED = '// expect: require-ownership-check';

export const SCHEMA = `
  CREATE TABLE accounts (id text PRIMARY KEY, name text);
  CREATE TABLE tickets (
    id text PRIMARY KEY,
    account_id text NOT NULL REFERENCES accounts (id),
    state text,
    body text,
    body_trust text NOT NULL DEFAULT 'untrusted'
  );
  CREATE TABLE replies (id text PRIMARY KEY, ticket_id text REFERENCES tickets (id), answer text);`;

const HELPERS = `
  import { tool } from 'ai';
  import { z } from 'zod';

  export const handler = (execute) => tool({ inputSchema: z.object({ id: z.string() }), execute });`;

const USE = /\/\/ (returns|filters|writes|possible)\b/g;

/**
 * Analyses a project over the tickets schema. Besides the markers of `expectMarked`, every query
 * that uses `tickets.body` must be marked `// returns`, `// filters`, `// writes` or `// possible`.
 */
export async function expectTickets(files) {
  const project = { 'schema.sql': SCHEMA, 'helpers.ts': HELPERS, ...files };
  const given = Object.entries(project).filter(([, text]) => text !== undefined);
  const report = await expectMarked(Object.fromEntries(given));
  const { readers, writers } = report.columns.find(
    ({ table, column }) => table === 'tickets' && column === 'body',
  );
  const uses = [
    ...readers.map((at) => ({ ...at, use: useOf(at) })),
    ...writers.map((at) => ({ ...at, use: 'writes' })),
  ];
  const markers = given.flatMap(([file, text]) => markersIn(file, text));
  expect({
    missing: markers.filter((marker) => !uses.some((use) => meets(use, marker))).map(describe),
    surplus: uses.filter((use) => !markers.some((marker) => meets(use, marker))).map(describe),
  }).toEqual({ missing: [], surplus: [] });
  return report;
}

function useOf({ certainty, filterOnly }) {
  if (certainty === 'possible') return 'possible';
  return filterOnly ? 'filters' : 'returns';
}

function markersIn(file, text) {
  return text
    .split('\n')
    .flatMap((code, index) =>
      [...code.matchAll(USE)].map(([, use]) => ({ use, file, line: index + 1 })),
    );
}

function meets({ use, file, line, endLine }, marker) {
  return (
    use === marker.use && file === marker.file && line <= marker.line && marker.line <= endLine
  );
}

function describe({ use, file, line }) {
  return `${use} at ${file}:${line}`;
}
