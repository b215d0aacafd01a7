import { extended } from '../../collections.js';
import type { Role } from '../../libraries/library.js';
import { type BoundRole, CALL } from '../../libraries/paths.js';
import type { Expression } from '../../lower/ir.js';
import { joinAll } from '../../values/join.js';
import { labelsOfField } from '../../values/members.js';
import type { Site } from '../../values/site.js';
import type { LibraryAtom, Value } from '../../values/types.js';
import {
  atomsOf,
  isNever,
  labelled,
  labelsInAll,
  NEVER,
  single,
  UNKNOWN,
} from '../../values/value.js';
import type { Activation, Invocation } from '../activation.js';
import { writeBack } from '../operations/mutation.js';
import { applyRole } from '../roles/index.js';
import { runLazyQuery } from '../roles/queries.js';
import { receiverOf, stepCall, stepInto } from './library-values.js';
import { holds } from './role-tests.js';
import type { RoleScope } from './templates.js';

/** The roles that apply when a member is only read. */
const MEMBER_ROLES = new Set<Role['is']>(['value', 'source', 'subscribe']);

export function readLibraryMember(
  run: Activation,
  object: Value,
  parent: LibraryAtom,
  key: string,
  site: Site,
): Value {
  const atom = object.fields?.has(key) ? undefined : stepInto(parent, key);
  if (!atom) return NEVER;
  const roles = atom.state.roles.filter(({ role }) => MEMBER_ROLES.has(role.is));
  const scope = { run, site, atom, args: [], receiver: single(parent), isDiscarded: false };
  const result = atom === parent ? undefined : applyRoles(scope, roles);
  return result ?? labelled(single(atom), labelsOfField(object.labels, key));
}

/** Undefined when the call leaves the paths that the models know. */
export function callLibrary(
  run: Activation,
  callee: Value,
  parent: LibraryAtom,
  { site, args, node, self, isAwaited }: Invocation,
): Value | undefined {
  const atom = stepCall(parent, { args, site, isTagged: node?.isTagged ?? false });
  if (!atom) return undefined;
  run.program.recording?.push(atom);
  const { roles } = atom.state;
  const isDiscarded = node?.isDiscarded ?? false;
  // Once it is awaited, a builder no longer shows whether its rows are used.
  if (isAwaited && isDiscarded && roles.some(isLazy)) return runLazyQuery(run, atom, site, true);
  const labels = labelsInAll([callee, ...args]);
  const onward = labelled(
    atom.state.goesOn || roles.length === 0 || roles.some(isLazy) ? single(atom) : UNKNOWN,
    labels,
  );
  if (roles.length === 0) return onward;

  const receiver = labelled(single(receiverOf(atom) ?? parent), callee.labels);
  const result = applyRoles({ run, site, atom, args, receiver, isDiscarded }, roles) ?? onward;
  if (roles.some(isMutator) && self && node?.callee.kind === 'member') {
    const [root, held] = rootOf(node.callee.object, receiverOf(atom));
    // In `db.select().from(t)`, what `from` changes is a builder, and not `db`.
    if (held?.state.step(atom.name)?.step(CALL)?.roles.some(isMutator)) {
      writeBack(run, root, result);
    }
  }
  return result;
}

function isMutator({ role }: BoundRole): boolean {
  return role.is === 'mutator';
}

function isLazy({ role }: BoundRole): boolean {
  return role.is === 'query' && role.isLazy === true;
}

/** `query` in `query.where(a).limit(b)`, and what it holds, given the last call's receiver. */
function rootOf(
  expression: Expression,
  held: LibraryAtom | undefined,
): [Expression, LibraryAtom | undefined] {
  return expression.kind === 'call' && expression.callee.kind === 'member'
    ? rootOf(expression.callee.object, held && receiverOf(held))
    : [expression, held];
}

/** Applies each role whose test holds, and gives the first result. */
export function applyRoles(
  call: Omit<RoleScope, 'library'>,
  roles: readonly BoundRole[],
): Value | undefined {
  let result: Value | undefined;
  let isSpent = false;
  for (const { role, library } of roles) {
    const scope = extended(call, { library });
    if (role.when && !holds(scope, role.when, library)) continue;
    if (role.unless && holds(scope, role.unless, library)) continue;
    const value = applyRole(scope, role);
    result ??= value;
    isSpent ||= role.is === 'action' || role.is === 'sink' || role.is === 'publish';
  }
  if (result || !isSpent) return result;
  // What has gone to a sink does not come back, but the path may go on.
  return call.atom.state.goesOn ? single(call.atom) : UNKNOWN;
}

/** Applies the roles of a step that stands for syntax, such as `@extends`. */
export function callSyntaxStep(
  run: Activation,
  value: Value,
  step: '@extends' | '@decorates' | '@assigned' | '@subclass',
  args: readonly Value[],
  site: Site,
): Value | undefined {
  const results = atomsOf(value, 'library').flatMap((parent) => {
    const atom = parent.state.names(step) ? stepInto(parent, step) : undefined;
    return (atom && callLibrary(run, value, atom, { site, args })) ?? [];
  });
  const result = joinAll(results);
  return isNever(result) ? undefined : result;
}
