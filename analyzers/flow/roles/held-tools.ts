import type { ModelRole } from '../../libraries/library.js';
import { isTrulyUnknown, isUnknown, STAND_IN_ATOM } from '../../values/atoms.js';
import { Holds } from '../../values/holds.js';
import { carriesText, isStandIn } from '../../values/labels.js';
import {
  elementsOf,
  entriesOf,
  fieldOf,
  isConstant,
  isList,
  stringsOf,
} from '../../values/read.js';
import { namesTools } from '../../values/stand-ins.js';
import { functionsIn } from '../../values/transform.js';
import type { ToolAtom, Value } from '../../values/types.js';
import { atomsOf, childrenOf, INPUT, labelsIn, Slot } from '../../values/value.js';
import type { HeldTool } from '../effects.js';
import { holds, isOneOf } from '../libraries/role-tests.js';
import { select } from '../libraries/selectors.js';
import type { RoleScope } from '../libraries/templates.js';
import { applyTool, toolAtom } from './tools.js';

const MAX_NESTING = 5;
const DECLARING_FIELDS = ['name', 'type', 'description', 'inputSchema', 'parameters'];

/** The tools that one model call holds. */
export function heldTools(scope: RoleScope, role: ModelRole): HeldTool[] {
  const { library } = scope;
  const anyHolds = (tests: ModelRole['toolsOff']): boolean =>
    tests?.some((it) => holds(scope, it, library)) ?? false;
  const isSettled = select(scope, role.toolsBackOn, true).length === 0;
  if (isSettled && anyHolds(role.toolsOff)) return [];

  const given = [
    ...select(scope, role.tools, true)
      .flatMap((it) => toolsIn(scope, role, it, '', 0))
      .filter((tool) => !isSettled || isActive(scope, role, tool)),
    ...select(scope, role.webSearch, true).map(() => toolAtom('web search', 'reads')),
  ];
  const { defaultTools, approvesByName } = role;
  const isRemoved = defaultTools?.unless?.every((it) => holds(scope, it, library)) ?? false;
  const builtIn = defaultTools && !isRemoved ? [toolAtom(defaultTools.name, 'acts')] : [];
  const approvesAll = anyHolds(role.approvesAll);
  const approvals = approvesByName ? select(scope, [approvesByName.at], true) : [];
  const asks = (answer: Value): boolean =>
    [answer, fieldOf(answer, 'type')].some((it) => isOneOf(it, approvesByName?.equals ?? [])) ||
    (approvesByName?.equals?.includes(true) === true && atomsOf(answer, 'object').length > 0);
  return [...given, ...builtIn].map((tool) => ({
    tool,
    isApproved: approvesAll || approvals.some((it) => asks(fieldOf(it, tool.name))),
  }));
}

function isActive(scope: RoleScope, { onlyTools }: ModelRole, { name }: ToolAtom): boolean {
  if (!onlyTools || name === '' || !holds(scope, onlyTools, scope.library)) return true;
  const mayBeListed = (list: Value): boolean =>
    list.atoms.some(({ kind }) => kind !== 'object') ||
    elementsOf(list).some((it) => !isConstant(it) || stringsOf(it).includes(name));
  return select(scope, [onlyTools.at], true).some(mayBeListed);
}

function toolsIn(
  scope: RoleScope,
  role: ModelRole,
  value: Value,
  key: string,
  depth: number,
): ToolAtom[] {
  const declared = atomsOf(value.fields?.get(Slot.role) ?? value, 'tool').map((tool) =>
    tool.name === '' ? toolAtom(key, tool.handler, tool.returns) : tool,
  );
  const isUnseen = mayHideTools(value);
  const unseen = isUnseen && declared.length === 0 ? [toolAtom(key, 'acts')] : [];
  const inside = (child: Value, name: string): ToolAtom[] =>
    depth < MAX_NESTING ? toolsIn(scope, role, child, name, depth + 1) : [toolAtom(name, 'acts')];

  const [provider] = functionsIn([value]);
  if (provider) {
    const { run, site } = scope;
    return [...declared, ...inside(run.awaited(run.callBack(provider, [INPUT], site), site), key)];
  }
  if (value.fields?.has(Slot.role)) return declared;
  if (atomsOf(value, 'object').length === 0) {
    const [name] = stringsOf(value);
    return [...declared, ...unseen, ...(name === undefined ? [] : [toolAtom(name, 'acts')])];
  }
  if (isDecorated(value)) return [...declared, ...unseen];
  const plain = isList(value) ? undefined : plainTool(scope, role, value, key);
  if (plain) return [...declared, ...plain];
  const members = [
    ...entriesOf(value).flatMap(([name, child]) => inside(child, name)),
    ...elementsOf(value).flatMap((child) => inside(child, key)),
  ];
  return [...declared, ...members, ...(members.length === 0 && isList(value) ? [] : unseen)];
}

function mayHideTools(value: Value): boolean {
  const { atoms, labels } = value;
  if (atoms.some((it) => isTrulyUnknown(it) || it.kind === 'library')) return true;
  // A field with such a name is never replaced by a stand-in, so this one is for an absent field.
  const isAbsentField = labels
    .filter(isStandIn)
    .every(({ source }) => source.place.path.some(namesTools));
  const showsTools = childrenOf(value).some((child) => atomsOf(child, 'tool').length > 0);
  return atoms.includes(STAND_IN_ATOM) && !isAbsentField && !showsTools;
}

/** `{ ...tool, execute }`, whose new handler calls the old one, is still that tool. */
function isDecorated(object: Value): boolean {
  const isTool = ({ atoms }: Value): boolean =>
    atoms.some((it) => it.kind === 'tool' || it.kind === 'library' || isUnknown(it));
  if (!isTool(object) || DECLARING_FIELDS.some((name) => object.fields?.has(name))) return false;
  const handlers = entriesOf(object).flatMap(([, field]) => atomsOf(field, 'function'));
  return handlers.some(({ captures }) => captures.some(isTool));
}

/** An object that is a tool, and not a collection of them. */
function plainTool(
  scope: RoleScope,
  role: ModelRole,
  object: Value,
  key: string,
): ToolAtom[] | undefined {
  const own = { ...scope, args: [object] };
  const names = stringsOf(fieldOf(object, 'name'));
  if (role.readingTools?.some((test) => holds(own, test, scope.library))) {
    const [type] = stringsOf(fieldOf(object, 'type'));
    const firstField = entriesOf(object)[0]?.[0];
    return [toolAtom(names[0] ?? type ?? firstField ?? key, 'reads')];
  }
  const isToolset = role.toolset?.when && holds(own, role.toolset.when, scope.library);
  const form = isToolset ? role.toolset : role.plainTool;
  if (form && functionsIn(select(own, form.handler)).length > 0) {
    return atomsOf(applyTool(own, form, names[0] ?? key), 'tool');
  }
  const isDescribed = (name: string): boolean =>
    object.fields?.get(name)?.depth === 0 && !(fieldOf(object, name).holds & Holds.code);
  if (!DECLARING_FIELDS.some(isDescribed) && !object.fields?.has('inputSchema')) return undefined;
  const inner = stringsOf(fieldOf(fieldOf(object, 'function'), 'name'));
  const texts = labelsIn(object).filter(carriesText);
  const all = [...names, ...inner];
  return (all.length > 0 ? all : [key]).map((name) => toolAtom(name, 'acts', texts));
}
