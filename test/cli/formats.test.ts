import { createRequire } from 'node:module';
import Ajv from 'ajv';
import { parse as parseCsv } from 'csv-parse/sync';
import { marked } from 'marked';
import colours from 'picocolors';
import { describe, expect, test } from 'vitest';
import { csv } from '../../cli/formats/csv.js';
import { github } from '../../cli/formats/github.js';
import { gitlab } from '../../cli/formats/gitlab.js';
import { json } from '../../cli/formats/json.js';
import { markdownCheck } from '../../cli/formats/markdown/check.js';
import { markdownConsumers } from '../../cli/formats/markdown/consumers.js';
import { markdownContainment } from '../../cli/formats/markdown/containment.js';
import { prettyCheck } from '../../cli/formats/pretty/check.js';
import { prettyConsumers } from '../../cli/formats/pretty/consumers.js';
import { prettyContainment } from '../../cli/formats/pretty/containment.js';
import { sarif } from '../../cli/formats/sarif.js';
import { trustlint } from '../support/cli.js';
import { branchFrom } from '../support/folder.js';
import { mailTool, RECIPIENT_RULE as RULE } from '../support/samples.js';

const require = createRequire(import.meta.url);
const sarifSchema = require('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
const ajv = new Ajv({ schemaId: 'auto' }).addMetaSchema(
  require('ajv/lib/refs/json-schema-draft-04.json'),
);
const validateSarif = ajv.compile(sarifSchema);

function parseSarif(text) {
  const log = JSON.parse(text);
  validateSarif(log);
  expect(validateSarif.errors).toBeNull();
  return log.runs[0];
}

const viewOf = (source) => ({
  colours: colours.createColors(false),
  textOf: () => source,
  localPath: (file) => file,
  repositoryPath: (file) => file,
});

/** A report in which every name, note and path is `text`. */
function reportAbout(text, finding = {}) {
  const at = { file: text, line: 1, column: 1, endLine: 1, endColumn: 2 };
  const step = { ...at, note: text };
  const gap = { ...at, reason: text };
  return {
    findings: [
      {
        ...at,
        rule: RULE,
        severity: 'error',
        message: `${text} ${text}`,
        fix: text,
        fingerprint: 'f',
        trace: [step],
        related: [step],
        suggestions: [{ ...at, description: text, replacement: text }],
        ...finding,
      },
    ],
    columns: [
      {
        table: text,
        column: text,
        database: text,
        label: 'declared',
        writers: [{ ...at, stores: [text] }],
        readers: [{ ...at, certainty: 'certain', implicit: true, filterOnly: false, via: [text] }],
        sinks: [{ ...at, kind: 'markup', trace: [step] }],
      },
    ],
    authorisers: [
      {
        ...at,
        name: text,
        kind: 'tool',
        verdict: 'contained',
        findings: [text],
        fields: [{ name: text, role: 'pointer' }],
        actions: [step],
        checks: [step],
        branches: [step],
        reach: { oneCall: text, unlimitedCalls: text },
        choices: [{ field: text, range: text, bits: 1 }],
        notes: [text],
      },
    ],
    suppressions: [],
    gaps: [gap],
    failures: [gap],
    coverage: {
      files: 1,
      skippedFiles: 0,
      tools: 1,
      authorisers: 0,
      modelCalls: 0,
      queries: 2,
      labelledColumns: 1,
    },
    since: {
      ref: text,
      consumers: [{ ...at, labelledColumn: text, kind: 'reader' }],
      weakenings: [step],
    },
  };
}

const stepsOf = (count) =>
  Array.from({ length: count }, (_, index) => ({
    file: 'a.ts',
    line: index + 1,
    column: 1,
    endLine: index + 1,
    endColumn: 2,
    note: 'step',
  }));

test('containment lists the rules that fire for a handler, wherever they are reported', () => {
  const report = reportAbout('a.ts', { rule: 'inside' });
  report.findings.push({ ...report.findings[0], rule: 'unrelated' });
  report.authorisers[0].findings = ['inside', 'outside'];
  const printed = prettyContainment(report, viewOf('code'));
  expect(printed).toMatch(/inside$/m);
  expect(printed).toContain('outside (reported elsewhere, or silenced)');
  expect(printed).not.toContain('unrelated');
});

describe('pretty', () => {
  const printed = (source, finding) => prettyCheck(reportAbout('a.ts', finding), viewOf(source));

  test('shows the code, the path in a few steps, and the fix', () => {
    const finding = {
      message: 'It reads `a. B`. That is bad. Mend it.',
      fix: 'Mend it.',
      column: 13,
      endColumn: 15,
      trace: stepsOf(11).with(-1, { ...stepsOf(1)[0], column: 13, endColumn: 15, note: 'sent' }),
      suggestions: [{ description: 'Use `me` instead.' }],
    };
    expect(printed('\tsend("注文", to);', finding).split('\n\n')[0]).toMatchInlineSnapshot(`
      "error[no-proposal-recipient]: It reads \`a. B\`.
       --> a.ts:1:13
        |
      1 |   send("注文", to);
        |                ^^ sent
        |
        = note: That is bad.
        = path:
             1. a.ts:1:1   step
             2. a.ts:2:1   step
             3. a.ts:3:1   step
             4. a.ts:4:1   step
            … 3 more steps
             8. a.ts:8:1   step
             9. a.ts:9:1   step
            10. a.ts:10:1  step
            11. a.ts:1:13  sent
        = compare:
            - a.ts:1:1  a.ts
        = help: Mend it.
        = help: Use \`me\` instead."
    `);
  });

  test('points to the start of a span that begins inside a line', () => {
    expect(printed('x = send(\n);', { column: 5, endLine: 2, endColumn: 2 })).toContain(
      ['1 |   x = send(', '  |  _____^', '2 | | );', '  | |_^'].join('\n'),
    );
  });

  test('shortens a long span and a long line', () => {
    const call = `send({\n${'  a,\n'.repeat(9)}});`;
    expect(printed(call, { endLine: 11, endColumn: 3 })).toContain(
      [' 1 | / send({', ' 2 | |   a,', ' 3 | |   a,', '   | | …', '11 | | });', '   | |__^'].join(
        '\n',
      ),
    );
    const [, line, marks] = /\n(1 \| .*)\n(.*)/.exec(
      printed(`${'a'.repeat(900)}HERE`, { column: 901, endColumn: 905 }),
    );
    expect(line.length).toBeLessThan(60);
    expect(marks.indexOf('^^^^')).toBe(line.indexOf('HERE'));
  });
});

describe('for code hosts, from a root in a subfolder', () => {
  async function printed(format) {
    const repo = branchFrom({
      'my app/[id]/a.ts': mailTool(),
      'my app/b.ts': mailTool({ comment: `// trustlint-disable-next-line ${RULE} -- known` }),
    });
    return (await trustlint(repo.at('my app'), '--format', format)).stdout;
  }

  test('SARIF', async () => {
    const { tool, results } = parseSarif(await printed('sarif'));
    for (const rule of tool.driver.rules) {
      const texts = [rule.shortDescription, rule.fullDescription, rule.help].map(
        ({ text }) => text,
      );
      expect(texts).toEqual(Array(3).fill(expect.stringMatching(/^.{1,1024}$/)));
      expect(rule.properties).toMatchObject({
        tags: ['security'],
        'security-severity': expect.stringMatching(/^\d\.\d$/),
      });
    }
    expect(results).toMatchObject([
      {
        level: 'error',
        locations: [
          {
            physicalLocation: {
              artifactLocation: { uri: 'my%20app/%5Bid%5D/a.ts' },
              region: { startLine: 9 },
            },
          },
        ],
        partialFingerprints: { 'trustlint/v1': expect.any(String) },
      },
    ]);
    expect(tool.driver.rules[results[0].ruleIndex].id).toBe(RULE);
    expect(results[0].codeFlows[0].threadFlows[0].locations.length).toBeGreaterThan(0);
  });

  test('GitHub annotations', async () => {
    expect(await printed('github')).toMatch(
      /^::error file=my app\/\[id\]\/a.ts,line=9,endLine=9,col=\d+,endColumn=\d+,title=no-proposal-recipient::.+%0A1\. my app/,
    );
  });

  test('GitLab Code Quality', async () => {
    expect(JSON.parse(await printed('gitlab'))).toEqual([
      {
        description: expect.any(String),
        check_name: RULE,
        fingerprint: expect.any(String),
        severity: 'critical',
        location: { path: 'my app/[id]/a.ts', lines: { begin: 9, end: 9 } },
      },
    ]);
  });

  test('markdown', async () => {
    expect(await printed('markdown')).toContain(
      `1 error and 0 warnings (1 suppressed).\n\n### error: \`${RULE}\`\n\n\`my app/[id]/a.ts:9\` `,
    );
  });
});

describe('limits', () => {
  const many = (count) => {
    const report = reportAbout('a.ts', { severity: 'warning', trace: [], related: [] });
    const [warning] = report.findings;
    const error = { ...warning, severity: 'error', trace: stepsOf(1200) };
    return { ...report, findings: [...Array(count - 1).fill(warning), error] };
  };

  test('SARIF keeps the errors when there are too many results, and says so', () => {
    const { results, invocations } = JSON.parse(sarif(many(25_001), viewOf(''))).runs[0];
    expect(results).toHaveLength(25_000);
    expect(results[0].codeFlows[0].threadFlows[0].locations).toHaveLength(1000);
    expect(invocations[0].toolExecutionNotifications.at(-1).message.text).toContain('of 25001');
  });

  test('markdown fits in a comment', () => {
    const text = markdownCheck(many(2000), viewOf(''));
    expect(text.length).toBeLessThan(65_536);
    expect(text).toMatch(/### error[^]*more findings/);
  });
});

describe.each([
  '</script><img src=x>',
  '=cmd()',
  '::error file=a::b,%0A',
  'a\n::error::b\r# c',
  'a | b ``` *c* "] --> d',
  '` [a](https://example.com) www.example.com a@example.com',
  '\x1b[2J\x9b2J\u202e{0}',
])('%j stays text', (text) => {
  const report = reportAbout(text);
  const view = viewOf(text);
  const plain = (format) => format(reportAbout('plain'), viewOf('plain'));
  const UNSEEN = /(?!\n)[\p{Cc}\u202e]/u;

  test.each([prettyCheck, prettyConsumers, prettyContainment])('in the terminal (%#)', (format) => {
    expect(format(report, view)).not.toMatch(UNSEEN);
    expect(format(report, view)).not.toMatch(/^\s*::/m);
  });

  test.each([markdownCheck, markdownConsumers, markdownContainment])(
    'in markdown (%#)',
    (format) => {
      const tagsOf = (markdown) => marked.parse(markdown).match(/<(?!\/?code)[^>]*>/g);
      expect(tagsOf(format(report, view))).toEqual(tagsOf(plain(format)));
    },
  );

  test('in a Mermaid graph', () => {
    const shapeOf = (markdown) =>
      /```mermaid[^]*?\n```/.exec(markdown)[0].replace(/"[\w ./:#;-]*"/g, '');
    expect(shapeOf(markdownConsumers(report, view))).toBe(shapeOf(plain(markdownConsumers)));
  });

  test('in annotations', () => {
    const shapeOf = (output) =>
      output.split('\n').map((line) => /^::(.*?)::/.exec(line)?.[1].replace(/=[^,]*/g, ''));
    expect(shapeOf(github(report, view))).toEqual(shapeOf(plain(github)));
    expect(github(report, view)).not.toMatch(UNSEEN);
  });

  test('in CSV', () => {
    const rows = parseCsv(csv(report));
    expect(rows).toHaveLength(4);
    expect(rows.flat().filter((cell) => /^[=+@-]/.test(cell) || UNSEEN.test(cell))).toEqual([]);
  });

  test('in the JSON formats', () => {
    expect(JSON.parse(json(report))).toEqual(report);
    expect(JSON.parse(gitlab(report, view))[0].location.path).toBe(text);
    const [{ message }] = parseSarif(sarif(report, view)).results;
    expect(message.text.match(/(?<!\\)\]\(.*?\)/g)).toEqual(['](1)']);
  });
});
