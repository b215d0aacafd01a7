import type { ModelRole } from '../../libraries/library.js';
import { schemaOf } from '../../libraries/schemas.js';
import { setOf } from '../../values/identity.js';
import { joinAll } from '../../values/join.js';
import {
  carriesText,
  isUntrusted,
  proposalLabel,
  proposalSource,
  textLabel,
  TextState,
} from '../../values/labels.js';
import { isOpen } from '../../values/read.js';
import { functionsIn } from '../../values/transform.js';
import type { ProposalSource, TextLabel, Value } from '../../values/types.js';
import {
  INPUT,
  labelled,
  labelsInAll,
  Slot,
  STRING,
  UNKNOWN,
  withField,
} from '../../values/value.js';
import { select } from '../libraries/selectors.js';
import { instantiate, type Placeholders, type RoleScope } from '../libraries/templates.js';
import { coerce } from '../operations/text.js';
import { callLater } from './callbacks.js';
import { heldTools } from './held-tools.js';
import { conform } from './validators.js';

export function applyModel(scope: RoleScope, role: ModelRole): Value {
  const { run, site, library, args } = scope;
  const context = select(scope, role.context).map((value) => resolved(scope, role, value));
  for (const value of context) coerce(run, value, 'json', site);
  const labels = labelsInAll(context);
  const texts = labels.filter(carriesText).map(readByModel);
  const records = labels.filter((label) => label.kind === 'record');
  const tools = heldTools(scope, role);
  if (tools.length === 0 && role.tools && texts.some(isUntrusted) && args.some(hidesOptions)) {
    const reason = 'Some options of this model call cannot be seen, so it may hold tools.';
    run.emit(site, { kind: 'gap', reason });
  }

  const heard = [...texts, ...tools.flatMap(({ tool }) => tool.returns.filter(carriesText))];
  const given = placeholdersOf(scope, role, heard, tools.length > 0);
  const result = instantiate(scope, role.result ?? '$text', given);
  run.emit(site, { kind: 'model', library: library.name, texts, records, tools, result });
  for (const callback of role.callbacks ?? []) callLater(scope, callback, given);
  return result;
}

/** Instructions may be a function that makes them. */
function resolved(scope: RoleScope, { providerParams }: ModelRole, value: Value): Value {
  const { run, site } = scope;
  const [provider] = functionsIn([value]);
  if (!provider) return run.awaited(value, site);
  const args = providerParams?.map((template) => instantiate(scope, template)) ?? [INPUT];
  return run.awaited(run.callBack(provider, args, site), site);
}

function readByModel(label: TextLabel): TextLabel {
  const { source, state } = label;
  return source.grade === 'attached'
    ? textLabel({ ...source, grade: 'inferred' }, state | TextState.attached)
    : label;
}

function hidesOptions(options: Value): boolean {
  return options.fields !== undefined && !options.fields.has('tools') && isOpen(options);
}

/** Whatever encoding its context had, a model can write any of it out again. */
function placeholdersOf(
  scope: RoleScope,
  role: ModelRole,
  heard: TextLabel[],
  holdsTools: boolean,
): Placeholders {
  const { run, site } = scope;

  const retold = setOf(
    heard.map(({ source, state }) =>
      textLabel(source, (state & TextState.survivesRetelling) | TextState.retold),
    ),
  );
  const chosen = (kind: ProposalSource['kind'], base = UNKNOWN): Value =>
    labelled(base, [proposalLabel(proposalSource(site, kind))]);
  const schemas = select(scope, role.schema, true);
  const isStructured = schemas.length > 0 || role.schema === undefined;
  const output = (): Value =>
    conform(run, labelled(chosen('output'), retold), schemaOf(joinAll(schemas)), site);
  const text = (): Value => labelled(chosen('reply', STRING), retold);
  return {
    $text: () => (schemas.length > 0 ? withField(text(), Slot.parsed, output()) : text()),
    $output: () => (isStructured ? output() : text()),
    $arguments: () => (holdsTools ? chosen('toolCall') : UNKNOWN),
    $toolName: () => (holdsTools ? chosen('toolName') : UNKNOWN),
  };
}
