import type { Location, Step } from '../../analyzers/location.js';
import type {
  AuthoriserReport,
  Choice,
  ColumnReport,
  Coverage,
  Reader,
  Report,
  SinkKind,
  Verdict,
} from '../../analyzers/report.js';
import { locationOf } from '../../rules/report-parts.js';
import type { Changes, CheckReport, NewConsumer } from '../../rules/since/changes.js';
import { counted } from './text.js';

export const SINK_NAMES: Record<SinkKind, string> = {
  'model-with-tools': 'model with tools',
  'model-without-tools': 'model without tools',
  screen: 'screen',
  markup: 'HTML or markdown',
  api: 'API response',
  index: 'search index',
  export: 'export',
  log: 'log',
  storage: 'storage',
};

export const NO_COLUMNS =
  'No column is labelled or inferred to hold untrusted text. Name one: trustlint consumers <table.column>';
export const NO_AUTHORISERS = 'No tool or authoriser was found.';

/** The worst first. */
const VERDICTS: Verdict[] = [
  'not-reducible',
  'uncontained',
  'unknown',
  'human-gated',
  'contained',
  'not-privileged',
];

export function describeCoverage(coverage: Coverage): string {
  const parts = [
    counted(coverage.files, 'file'),
    counted(coverage.tools, 'tool'),
    counted(coverage.authorisers, 'authoriser'),
    counted(coverage.modelCalls, 'model call'),
    counted(coverage.queries, 'query'),
    counted(coverage.labelledColumns, 'labelled column'),
  ];
  const skipped = ` Skipped ${counted(coverage.skippedFiles, 'generated or minified file')}.`;
  return `Covered ${parts.join(', ')}.${coverage.skippedFiles > 0 ? skipped : ''}`;
}

export function describeTotals({ findings, suppressions, since }: CheckReport): string {
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const silenced = suppressions.reduce((total, each) => total + each.silenced, 0);
  const found =
    findings.length === 0
      ? 'No findings'
      : `${counted(errors, 'error')} and ${counted(findings.length - errors, 'warning')}`;
  const asides = Object.entries({
    'already there': since?.existingFindings ?? 0,
    gone: since?.goneFindings ?? 0,
    suppressed: silenced,
  }).flatMap(([what, count]) => (count > 0 ? [`${count} ${what}`] : []));
  const scope = since ? ` since ${since.ref}` : '';
  return `${found}${scope}${asides.length > 0 ? ` (${asides.join(', ')})` : ''}.`;
}

/** What `--since` lists beside the findings, by heading. */
export function changeLists(since: Changes | undefined): [string, Step[]][] {
  const consumers = (since?.consumers ?? []).map((it) => ({ ...it, note: describeConsumer(it) }));
  const lists: [string, Step[]][] = [
    ['New consumers of labelled columns', consumers],
    ['Checks that this branch weakens', since?.weakenings ?? []],
  ];
  return lists.filter(([, steps]) => steps.length > 0);
}

function describeConsumer({ labelledColumn, kind }: NewConsumer): string {
  return kind === 'reader'
    ? `reads ${labelledColumn}`
    : `${labelledColumn} reaches: ${SINK_NAMES[kind]}`;
}

export function describeColumn({ label, database, writers, readers, sinks }: ColumnReport): string {
  const labels = {
    declared: 'labelled untrusted',
    inferred: 'inferred untrusted',
    none: 'not labelled',
  };
  const counts = [
    counted(writers.length, 'writer'),
    counted(readers.length, 'reader'),
    counted(sinks.length, 'sink'),
  ];
  return `${labels[label]}${database ? `, in ${database}` : ''}: ${counts.join(', ')}`;
}

export function describeReader(reader: Reader): string {
  const { via } = reader;
  const what = describeUse(reader);

  return via.length > 0 ? `${what}, through ${via.join(' → ')}` : what;
}

function describeUse({ certainty, filterOnly, implicit }: Reader): string {
  if (certainty === 'possible') return 'may read it';
  if (filterOnly) return 'only filters on it';
  return implicit ? 'reads it implicitly' : 'reads it by name';
}

/** A column's writers, readers and sinks, by heading. */
export function consumerLists({ writers, readers, sinks }: ColumnReport): [string, Step[]][] {
  const step = (at: Location, note: string): Step => ({ ...locationOf(at), note });
  return [
    ['Writers', writers.map((it) => step(it, `stores ${it.stores.join(', ') || 'a value'}`))],
    ['Readers', readers.map((it) => step(it, describeReader(it)))],
    ['Sinks', sinks.map((it) => step(it, SINK_NAMES[it.kind]))],
  ];
}

export function worstFirst(authorisers: AuthoriserReport[]): AuthoriserReport[] {
  return authorisers.toSorted((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict));
}

export function describeVerdicts(authorisers: AuthoriserReport[]): string {
  if (authorisers.length === 0) return NO_AUTHORISERS;
  const counts = VERDICTS.flatMap((verdict) => {
    const count = authorisers.filter((each) => each.verdict === verdict).length;
    return count > 0 ? [`${count} ${verdict}`] : [];
  });
  return `Verdicts: ${counts.join(', ')}.`;
}

/** What a handler lets a model do, by heading. */
export function containmentFacts(handler: AuthoriserReport): [string, string][] {
  const facts: [string, string][] = [
    ['Proposal', handler.fields.map(({ name, role }) => `${name} (${role})`).join(', ')],
    ['One call', handler.reach.oneCall],
    ['Unlimited calls', handler.reach.unlimitedCalls],
    ["Attacker's choices", handler.choices.map(describeChoice).join(' × ')],
    ...handler.notes.map((note): [string, string] => ['Note', note]),
  ];
  return facts.filter(([, text]) => text !== '');
}

/** The code that a handler's verdict rests on, by heading. */
export function containmentLists(handler: AuthoriserReport, report: Report): [string, Step[]][] {
  const actions = handler.actions.map((action) => ({
    ...action,
    note: action.humanGated ? `${action.note} (waits for a person)` : action.note,
  }));
  const lists: [string, Step[]][] = [
    ['Checks', handler.checks],
    ['Actions', actions],
    ['Branches that the model decides', handler.branches],
    ['Findings', findingSteps(handler, report)],
  ];
  return lists.filter(([, steps]) => steps.length > 0);
}

/** The rules that fire for a handler, each at its findings in the handler's code if it has any. */
function findingSteps(handler: AuthoriserReport, report: Report): Step[] {
  const isInside = ({ file, line }: Location): boolean =>
    file === handler.file && handler.line <= line && line <= handler.endLine;
  const placed = report.findings.filter((it) => handler.findings.includes(it.rule) && isInside(it));
  const unplaced = handler.findings.filter((rule) => !placed.some((it) => it.rule === rule));
  return [
    ...placed.map((finding) => ({ ...finding, note: finding.rule })),
    ...unplaced.map((rule) => ({
      ...locationOf(handler),
      note: `${rule} (reported elsewhere, or silenced)`,
    })),
  ];
}

function describeChoice({ field, range, bits }: Choice): string {
  const size = bits === undefined ? '' : `, ${counted(Number(bits.toFixed(1)), 'bit')}`;
  return `${field} (${range}${size})`;
}

export function gapSteps({ gaps }: Report): Step[] {
  return gaps.map((gap) => ({ ...gap, note: gap.reason }));
}
