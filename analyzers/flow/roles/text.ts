import type { EncoderRole, SinkRole, SourceRole } from '../../libraries/library.js';
import { hashText } from '../../values/identity.js';
import { markText, textLabel, textSource, TextState } from '../../values/labels.js';
import type { Value } from '../../values/types.js';
import { labelled, labelsInAll, Slot, UNKNOWN } from '../../values/value.js';
import { select } from '../libraries/selectors.js';
import { emitSink } from '../libraries/sinks.js';
import { instantiate, type RoleScope } from '../libraries/templates.js';
import { coerce, textWith } from '../operations/text.js';
import { callLater } from './callbacks.js';

export function applySource(scope: RoleScope, { what, except, result }: SourceRole): Value {
  const grade = scope.library.isDeclared ? 'declared' : 'inferred';
  const source = textSource({ site: scope.site, what, grade, except }, hashText(String(except)));
  const text = labelled(UNKNOWN, [textLabel(source)]);
  scope.run.emit(scope.site, { kind: 'source', result: text });
  const given = { $source: () => text };
  // Node's style: a last argument that is a function gets an error or the result.
  callLater(scope, { at: '-1', params: ['$plain', result ?? '$source'] }, given);
  return instantiate(scope, result ?? '$source', given);
}

export function applySink(scope: RoleScope, { kind, from }: SinkRole): void {
  const { run, site } = scope;
  const values = select(scope, from);
  if (kind !== 'log') for (const value of values) coerce(run, value, 'json', site);
  if (kind !== 'page') {
    emitSink(run, kind, values, site);
    return;
  }
  const isText = (value: Value): boolean =>
    value.atoms.every((atom) => atom.kind !== 'object') && !value.fields?.has(Slot.parsed);
  emitSink(run, 'html', values.filter(isText), site);
  emitSink(
    run,
    'api',
    values.filter((value) => !isText(value)),
    site,
  );
}

export function applyEncoder(scope: RoleScope, { safeFor, from, result }: EncoderRole): Value {
  const html = safeFor.includes('html') ? TextState.safeForHtml : 0;
  const markdown = safeFor.includes('markdown') ? TextState.safeForMarkdown : 0;
  const encoded = textWith(markText(labelsInAll(select(scope, from)), html | markdown));
  return result === undefined ? encoded : instantiate(scope, result, { $source: () => encoded });
}
