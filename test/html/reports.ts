import { htmlReport } from '../../cli/formats/html/page.js';

export const at = (file, line = 1) => ({ file, line, column: 1, endLine: line, endColumn: 6 });
export const step = (file, note) => ({ ...at(file), note });

export function finding(rule, severity, file, parts = {}) {
  const fix = 'Mend it.';
  const trace = [step('source.ts', 'starts here'), step(file, 'ends here')];
  const message = `It is wrong. ${fix}`;
  return {
    ...at(file),
    rule,
    severity,
    message,
    fix,
    fingerprint: file,
    trace,
    related: [],
    ...parts,
  };
}

export function reader(file, parts = {}) {
  return {
    ...at(file),
    implicit: false,
    filterOnly: false,
    certainty: 'certain',
    via: [],
    ...parts,
  };
}

export function sink(kind, from) {
  return { ...at(`${kind}/${from}`), kind, trace: [step(from, 'read'), step('use.ts', 'used')] };
}

export function column(parts) {
  return {
    table: 'orders',
    column: 'notes',
    label: 'declared',
    writers: [],
    readers: [],
    sinks: [],
    ...parts,
  };
}

export function handler(name, verdict, parts = {}) {
  return {
    ...at(`${name}.ts`),
    name,
    kind: 'tool',
    verdict,
    findings: [],
    fields: [{ name: 'reason', role: 'choice' }],
    actions: [],
    checks: [],
    branches: [],
    reach: { oneCall: 'One refund.', unlimitedCalls: 'The order total.' },
    choices: [{ field: 'reason', range: 'one of 3', bits: Math.log2(3) }],
    notes: [],
    ...parts,
  };
}

export const EMPTY = {
  findings: [],
  columns: [],
  authorisers: [],
  modelCalls: [],
  escapeHatches: [],
  suppressions: [],
  gaps: [],
  failures: [],
  coverage: {
    files: 9,
    skippedFiles: 0,
    tools: 2,
    authorisers: 0,
    modelCalls: 2,
    queries: 3,
    labelledColumns: 1,
  },
};

const FAILURE = { ...at('broken.ts'), reason: 'a syntax error' };

/** Something of every kind. */
export const FULL = {
  ...EMPTY,
  findings: [
    finding('require-aggregate-bound', 'warning', 'refund.ts'),
    finding('no-proposal-recipient', 'error', 'invite.ts'),
    finding('no-proposal-recipient', 'error', 'notify.ts'),
    finding('no-untrusted-markup', 'error', 'markup/page.ts'),
  ],
  columns: [
    column({
      writers: [{ ...at('import.ts'), stores: ['the text of a PDF'] }],
      readers: [
        reader('page.ts', { via: ['recent', 'late'] }),
        reader('count.ts', { filterOnly: true }),
        reader('job.py', { certainty: 'possible' }),
        reader('debug.ts'),
      ],
      sinks: [sink('log', 'debug.ts'), sink('markup', 'page.ts')],
    }),
  ],
  authorisers: [handler('refund', 'contained'), handler('invite', 'uncontained')],
  modelCalls: [
    { ...at('title.ts'), library: 'OpenAI', holdsTools: false, tools: [], sources: [] },
    {
      ...at('chat.ts'),
      library: 'OpenAI',
      holdsTools: true,
      tools: [
        { name: 'refund', acts: false },
        { name: 'invite', acts: true },
      ],
      sources: [step('import.ts', 'the text of a PDF')],
    },
  ],
  escapeHatches: [{ ...at('summary.ts'), method: 'forModelContextWithoutTools' }],
  suppressions: [
    { ...at('admin.ts'), rules: ['no-proposal-limit'], reason: 'staff only', silenced: 1 },
  ],
  gaps: [FAILURE, { ...at('dynamic.ts'), reason: 'a computed import' }],
  failures: [FAILURE],
};

/** Every name, note and path is `text`. */
export function reportAbout(text) {
  const note = step(text, text);
  const place = at(text);
  return {
    ...EMPTY,
    findings: [
      finding(text, 'error', text, {
        message: `${text} ${text}`,
        fix: text,
        trace: [note],
        related: [note],
      }),
      finding('other', 'error', 'other.ts'),
    ],
    columns: [
      column({
        table: text,
        column: text,
        database: text,
        writers: [{ ...place, stores: [text] }],
        readers: [reader(text, { via: [text] })],
        sinks: [sink('markup', text)],
      }),
    ],
    authorisers: [
      handler(text, 'uncontained', {
        findings: [text],
        fields: [{ name: text, role: 'pointer' }],
        actions: [note],
        checks: [note],
        branches: [note],
        reach: { oneCall: text, unlimitedCalls: text },
        choices: [{ field: text, range: text }],
        notes: [text],
      }),
    ],
    modelCalls: [
      {
        ...place,
        library: text,
        holdsTools: true,
        tools: [{ name: text, acts: true }],
        sources: [note],
      },
    ],
    escapeHatches: [{ ...place, method: text }],
    suppressions: [{ ...place, rules: [text], reason: text, silenced: 1 }],
    gaps: [{ ...place, reason: text }],
    since: {
      ref: text,
      mergeBase: 'abc',
      consumers: [{ ...place, labelledColumn: text, kind: 'reader' }],
      weakenings: [note],
    },
  };
}

/** Writes the page into the folder and gives its path. Every file's text is `source`. */
export function render(folder, report, source = 'first();\nsecond();\n') {
  const html = htmlReport(folder.path)(report, { textOf: () => source });
  return folder.write({ 'report.html': html }).at('report.html');
}
