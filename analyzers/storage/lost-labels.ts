import { distinct } from '../collections.js';
import { CallGraph, type Occurrence } from '../graph/call-graph.js';
import { traceOf } from '../graph/traces.js';
import { type Location, locationKey, type Step } from '../location.js';
import { quoted } from '../prose.js';
import { canHoldText } from '../schema/column-types.js';
import { Databases } from '../schema/databases.js';
import {
  type Column,
  columnInWords,
  qualifiedName,
  type Query,
  returnsText,
  type Statement,
} from '../schema/model.js';
import { trustColumnOf, isUntrustedLabel } from '../schema/trust.js';
import { byPlace, describeText, type Flow, flowsTo, isDeclared } from '../text/flows.js';
import { isUntrusted, TextState } from '../values/labels.js';
import { constantsOf } from '../values/selections.js';
import { locationOf } from '../values/site.js';
import type { Label, TextLabel, Value } from '../values/types.js';
import { labelsInAll } from '../values/value.js';
import { type Store, textsOf } from './stores.js';

/** A place where untrusted text goes on without the label that says so. */
export interface LostLabel {
  readonly at: Location;
  /** The text, in words. */
  readonly text: string;
  readonly loss: Loss;
  readonly trace: Step[];
}

type Loss =
  | { kind: 'unlabelled'; column: Column }
  | { kind: 'mislabelled'; column: Column; label: string }
  | { kind: 'exported'; to: Outlet };

const OUTLETS = ['index', 'queue', 'file', 'request'] as const;

export type Outlet = (typeof OUTLETS)[number];

interface LosingFlow extends Flow {
  readonly loss: Loss;
}

export function lostLabels(
  graph: CallGraph,
  stores: readonly Store[],
  databases: Databases,
): LostLabel[] {
  const flows = [
    ...stores.flatMap((store) => lostInStore(graph, store)),
    ...graph.all('sink').flatMap((sink) => lostInOutlet(graph, sink)),
  ];
  const inCode = byPlace(flows).map(([{ label, handoff, loss }]) => ({
    at: locationOf(handoff.site),
    text: describeText(label),
    loss,
    trace: traceOf(graph, label.source, handoff, endingOf(loss)),
  }));
  const inSql = databases.statements.flatMap((statement) => lostInStatement(statement, databases));
  return [...inCode, ...distinct(inSql, ({ at }) => locationKey(at))];
}

function endingOf(loss: Loss): string {
  return loss.kind === 'exported'
    ? 'sent on without its label'
    : `stored in ${quoted(qualifiedName(loss.column))}`;
}

function lostInStore(graph: CallGraph, store: Store): LosingFlow[] {
  const { occurrence, write } = store;
  const { catalogue, query } = occurrence.effect;
  const { column } = write;
  if (!catalogue.isLabelled(column)) {
    const written = labelsInAll(query.writes.flatMap(({ value }) => value.params));
    const isLost = (it: TextLabel): boolean =>
      isUntrusted(it) &&
      isDeclared(it) &&
      !isDescribed(it, written) &&
      !copiesLabel(query, it.source.column);
    const loss = column.table.isSearchIndex
      ? ({ kind: 'exported', to: 'index' } as const)
      : ({ kind: 'unlabelled', column } as const);
    return flowsTo(graph, occurrence, textsOf(store), isLost).map((flow) => ({ ...flow, loss }));
  }
  const loss = mislabelling(query, column);
  if (!loss) return [];
  return flowsTo(graph, occurrence, textsOf(store)).map((flow) => ({ ...flow, loss }));
}

/** The label that a write gives the row, if that is surely a trusted one. */
function trustedLabelOf(
  { writes, opaqueWrites, operation }: Query<Value>,
  column: Column,
): string | undefined {
  const trust = trustColumnOf(column);
  const written = writes.find((write) => write.column === trust);
  const isDefaulted = opaqueWrites.length === 0 && operation !== 'update';
  const defaults = isDefaulted ? [trust?.defaultValue] : [];
  const labels = written ? constantsOf(written.value) : defaults;
  if (!labels || labels.some(isUntrustedLabel)) return undefined;
  return labels.find((label) => typeof label === 'string');
}

function isDescribed({ source }: TextLabel, beside: readonly Label[]): boolean {
  return beside.some((label) => label.kind === 'trust' && label.describes === source.id);
}

function copiesLabel({ writes }: Query<unknown>, column: Column | undefined): boolean {
  const trust = column && trustColumnOf(column);
  return writes.some(
    ({ value }) =>
      isUntrustedLabel(value.literal) || value.origins.some((it) => it.column === trust),
  );
}

function lostInOutlet(graph: CallGraph, sink: Occurrence<'sink'>): LosingFlow[] {
  const { labels } = sink.effect;
  const to = OUTLETS.find((outlet) => outlet === sink.effect.sink);
  if (!to) return [];
  const isLost = (it: TextLabel): boolean =>
    isUntrusted(it) &&
    isDeclared(it) &&
    it.source.column !== undefined &&
    !(it.state & TextState.retold) &&
    !isDescribed(it, labels);
  return flowsTo(graph, sink, labels, isLost).map((flow) => ({
    ...flow,
    loss: { kind: 'exported', to },
  }));
}

function lostInStatement({ query, at, kind }: Statement, databases: Databases): LostLabel[] {
  const isLabelled = (column: Column): boolean => databases.isLabelled(column);
  const lost = (source: Column, loss: Loss): LostLabel => ({
    at,
    text: columnInWords(source),
    loss,
    trace: [],
  });
  if (kind === 'export') {
    const sent = query.reads.filter(returnsText).map(({ column }) => column);
    const bare = sent.filter(
      (column) => isLabelled(column) && !sent.some((it) => it === trustColumnOf(column)),
    );
    return bare.map((column) => lost(column, { kind: 'exported', to: 'file' }));
  }
  // A migration that copies data once has already run, and cannot be mended.
  if (kind === 'copy') return [];
  return query.writes.flatMap(({ column, value }) =>
    value.origins
      .filter((it) => it.carries === 'value' && isLabelled(it.column) && canHoldText(column.type))
      .flatMap(({ column: source }) => {
        const loss = isLabelled(column)
          ? mislabelling(query, column)
          : unlabelling(query, source, column);
        return loss ? lost(source, loss) : [];
      }),
  );
}

function unlabelling(query: Query<Value>, source: Column, column: Column): Loss | undefined {
  return copiesLabel(query, source) ? undefined : { kind: 'unlabelled', column };
}

function mislabelling(query: Query<Value>, column: Column): Loss | undefined {
  const label = trustedLabelOf(query, column);
  return label === undefined ? undefined : { kind: 'mislabelled', column, label };
}
