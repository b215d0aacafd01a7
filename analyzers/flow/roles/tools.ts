import { ownTool } from '../../libraries/agents/own-tools.js';
import type { HostedToolRole, ToolRole } from '../../libraries/library.js';
import { schemaOf } from '../../libraries/schemas.js';
import { Holds } from '../../values/holds.js';
import { EMPTY, hashAll, hashText, mix } from '../../values/identity.js';
import { join, joinAll } from '../../values/join.js';
import { carriesText, proposalLabel, proposalSource } from '../../values/labels.js';
import { onlyString } from '../../values/read.js';
import { functionsIn } from '../../values/transform.js';
import type { ToolAtom, Value } from '../../values/types.js';
import {
  atomsOf,
  isNever,
  labelled,
  labelsIn,
  labelsInAll,
  single,
  UNKNOWN,
  withField,
} from '../../values/value.js';
import { resultOfCallback } from '../calls/tolerance.js';
import { isOneOf } from '../libraries/role-tests.js';
import { select } from '../libraries/selectors.js';
import { instantiate, type RoleScope } from '../libraries/templates.js';
import { coerce } from '../operations/text.js';
import { toolsMergedIn } from './tool-lists.js';
import { conform } from './validators.js';

/** How many layers of wrappers are searched for the code of a handler. */
const MAX_WRAPPING = 3;

/** What a model is told of a tool. */
interface Description {
  readonly name: string;
  readonly description: ToolAtom['returns'];
  readonly schemas: readonly Value[];
}

export function toolAtom(
  name: string,
  handler: ToolAtom['handler'],
  returns: ToolAtom['returns'] = EMPTY,
): ToolAtom {
  const kind = typeof handler === 'number' ? handler : hashText(handler);
  return { kind: 'tool', id: hashAll(mix(hashText(name), kind), returns), name, handler, returns };
}

export function applyHostedTool({ atom }: RoleScope, { acts }: HostedToolRole): Value {
  return single(toolAtom(atom.name, acts ? 'acts' : 'reads'));
}

/** Analyses a tool's handler where the tool is declared, with the model choosing its arguments. */
export function applyTool(scope: RoleScope, role: Omit<ToolRole, 'is'>, givenName = ''): Value {
  const described = descriptionOf(scope, role);
  const name = described.name || givenName;
  const handler = role.handler.flatMap((selector) => functionsIn(select(scope, [selector])))[0];
  if (!handler) return single(toolAtom(name, 'acts', described.description));

  const listed = name === '' ? toolsMergedIn(handler, scope.run.program.ownTools) : [];
  if (listed.length === 0) return runHandler(scope, role, handler, { ...described, name });
  return joinAll(
    listed.map((it) => {
      const own = descriptionOf({ ...scope, args: [it.declaration] }, ownTool);
      return runHandler(scope, role, it.handler, own);
    }),
  );
}

function descriptionOf(scope: RoleScope, role: Omit<ToolRole, 'is'>): Description {
  return {
    name: select(scope, role.name).map(onlyString).find(Boolean) ?? '',
    description: labelsInAll(select(scope, role.description)).filter(carriesText),
    schemas: select(scope, role.schema),
  };
}

function runHandler(
  scope: RoleScope,
  role: Omit<ToolRole, 'is'>,
  handler: Value,
  { name, description, schemas }: Description,
): Value {
  const { run, site } = scope;
  const source = proposalSource(site, 'tool', codeOf(handler));
  const schema = schemaOf(joinAll(schemas));
  const { isDriven } = run;
  const proposal = conform(run, labelled(UNKNOWN, [proposalLabel(source)]), schema, site);
  const isNested = role.alsoUnder !== undefined && !proposal.fields?.has(role.alsoUnder);
  const $arguments = (): Value => (isNested ? nest(scope, proposal, role) : proposal);
  const $toolName = (): Value =>
    labelled(UNKNOWN, [proposalLabel(proposalSource(site, 'toolName'))]);
  const args = role.params.map((template) =>
    instantiate(scope, template, { $arguments, $toolName }),
  );

  for (const { def } of atomsOf(handler, 'function')) run.program.toolHandlers.add(def);
  const mark = run.frame.effects.length;
  run.isDriven = true;
  const returned = resultOfCallback(run, handler, args, site);
  const handlers = run.framesSince(mark);
  const result = shownToModel(scope, role, returned);
  const isApproved = select(scope, role.approval, true).some((it) => alwaysAsks(scope, it));
  run.isDriven = isDriven;

  for (const frame of handlers) coerce(run, result, 'json', frame.callee.site);
  run.emit(site, {
    kind: 'tool',
    name,
    source,
    proposal,
    handlers,
    result,
    description,
    isApproved,
  });
  const tool = single(toolAtom(name, source.id, labelsIn(result).filter(carriesText)));
  return role.result === undefined ? tool : join(tool, instantiate(scope, role.result));
}

function shownToModel(scope: RoleScope, role: Omit<ToolRole, 'is'>, returned: Value): Value {
  const { run, site } = scope;
  if (role.shows) return joinAll(select({ ...scope, args: [returned] }, role.shows));
  const [convert] = functionsIn(select(scope, role.converter, true));
  if (!convert) return returned;
  // Versions differ in whether it is given the result, or an object that holds it.
  const given = withField(returned, 'output', returned);
  return resultOfCallback(run, convert, [given], site);
}

/** Tells apart the tools that one wrapper declares, by the functions that its handler holds. */
function codeOf(value: Value, depth = 0): number {
  const functions = atomsOf(value, 'function');
  const inner = [
    ...functions.flatMap(({ captures }) => captures),
    ...(value.fields?.values() ?? []),
  ];
  const own = hashAll(
    0,
    functions.map(({ site }) => site),
  );
  if (depth >= MAX_WRAPPING) return own;
  return inner
    .filter(({ holds }) => holds & Holds.code)
    .reduce((hash, it) => mix(hash, codeOf(it, depth + 1)), own);
}

/** The first parameter in a version that passes everything in one object. */
function nest(
  scope: RoleScope,
  proposal: Value,
  { alsoUnder = '', params }: Omit<ToolRole, 'is'>,
): Value {
  const context = instantiate(scope, params[1] ?? '$plain');
  const others = [...(context.fields ?? [])].filter(([key]) => !proposal.fields?.has(key));
  return [...others, [alsoUnder, proposal] as const].reduce(
    (all, [key, value]) => withField(all, key, value),
    proposal,
  );
}

function alwaysAsks({ run, site }: RoleScope, approval: Value): boolean {
  const [decide] = functionsIn([approval]);
  const answer = decide ? resultOfCallback(run, decide, [UNKNOWN, UNKNOWN], site) : approval;
  return !isNever(answer) && isOneOf(answer, [true, 'always']);
}
