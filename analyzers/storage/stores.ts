import { distinct } from '../collections.js';
import { fieldNameOf } from '../containment/proposals.js';
import type { Columns } from '../flow/program/columns.js';
import { CallGraph, type Occurrence } from '../graph/call-graph.js';
import { memoise } from '../memoise.js';
import { canHoldText } from '../schema/column-types.js';
import type { Write } from '../schema/model.js';
import { authorFinder, textsHeardBy } from '../text/authors.js';
import { isDeclared } from '../text/flows.js';
import { carriesText, isUntrusted, textLabel, TextState } from '../values/labels.js';
import { writesOf } from '../values/queries.js';
import { locationOf } from '../values/site.js';
import type { Label, ProposalLabel, ProposalSource, TextLabel, Value } from '../values/types.js';
import { labelsInAll } from '../values/value.js';
import { namesPointer } from '../vocabulary/identity.js';
import { namesAmount } from '../vocabulary/money.js';
import { namesCode } from '../vocabulary/text.js';

/** One column that one query writes, with the text that goes into it. */
export interface Store {
  readonly occurrence: Occurrence<'query'>;
  readonly write: Write<Value>;
  /** The text that the program brings, or the stand-ins for it. */
  readonly texts: readonly TextLabel[];
  /** The untrusted text that was read by a model whose tool arguments are stored. */
  readonly dictated: readonly TextLabel[];
  /** The untrusted columns that the query itself copies from. */
  readonly copied: readonly TextLabel[];
}

export function storesIn(graph: CallGraph, columns: Columns): Store[] {
  const authorsOf = authorFinder(graph);
  const heardBy = memoise((source: ProposalSource) =>
    distinct(
      authorsOf(source).flatMap((call) => textsHeardBy(graph, call)),
      (it) => it.source.id,
    ),
  );
  return graph.all('query').flatMap((occurrence) => {
    const { query, catalogue, site } = occurrence.effect;
    return writesOf(query)
      .filter(({ column }) => canHoldText(column.type) && !namesPointer(column.name))
      .map((write): Store => {
        const labels = labelsInAll(write.value.params);
        const copied = write.value.origins.flatMap(({ column, carries }) => {
          const grade = carries === 'value' ? columns.gradeOf(column, catalogue) : undefined;
          return grade ? textLabel(columns.sourceOf(column, grade, site)) : [];
        });
        const heard = labels.filter(isFreeArgument).flatMap(({ source }) => heardBy(source));
        return {
          occurrence,
          write,
          texts: labels.filter(carriesText),
          dictated: heard.map(({ source }) => textLabel(source, TextState.retold)),
          copied: copied.filter(isUntrusted),
        };
      });
  });
}

export function textsOf({ texts, dictated, copied }: Store): TextLabel[] {
  return [...texts, ...dictated, ...copied];
}

function isFreeArgument(label: Label): label is ProposalLabel {
  if (label.kind !== 'proposal' || !['tool', 'toolCall'].includes(label.source.kind)) return false;
  const name = fieldNameOf(label);
  const isText = label.constraint ? label.constraint.type === 'text' : !namesAmount(name);
  return isText && !namesPointer(name) && ['exact', 'embedded'].includes(label.derivation);
}

/** Marks each column that inferred text is written to, and tells whether any of them is new. */
export function inferColumns(
  graph: CallGraph,
  stores: readonly Store[],
  columns: Columns,
): boolean {
  const isInferred = (label: TextLabel): boolean => isUntrusted(label) && !isDeclared(label);
  const filled = stores
    .filter(({ write: { column } }) => !columns.inferred.has(column) && !namesCode(column.name))
    .filter((store) => graph.textsIn(store.occurrence.frame, textsOf(store)).some(isInferred))
    .map(({ write, occurrence }) => [write.column, locationOf(occurrence.effect.site)] as const);
  const isCopy = ({ column, value }: Write<never>): boolean =>
    canHoldText(column.type) &&
    value.origins.some((it) => it.carries === 'value' && columns.inferred.has(it.column));
  const copies = columns.databases.statements.flatMap(({ query, at }) =>
    query.writes.filter(isCopy).map(({ column }) => [column, at] as const),
  );
  return [...filled, ...copies].filter(([column, at]) => columns.infer(column, at)).length > 0;
}
