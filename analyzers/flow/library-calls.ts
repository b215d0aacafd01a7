import type { BoundRole } from '../libraries/paths.js';
import type { Expression } from '../lower/ir.js';
import { joinAll } from '../values/join.js';
import { labelsOfField } from '../values/members.js';
import type { Site } from '../values/site.js';
import type { LibraryAtom, Value } from '../values/types.js';
import {
  atomsOf,
  isNever,
  labelled,
  labelsInAll,
  NEVER,
  single,
  UNKNOWN,
} from '../values/value.js';
import type { Activation, Invocation } from './activation.js';
import { receiverOf, stepCall, stepInto } from './library-values.js';
import { writeBack } from './mutation.js';
import { applyRole } from './roles/index.js';
import { holds } from './selectors.js';
import type { RoleScope } from './templates.js';

export function readLibraryMember(
  run: Activation,
  object: Value,
  parent: LibraryAtom,
  key: string,
  site: Site,
): Value {
  const atom = object.fields?.has(key) ? undefined : stepInto(parent, key);
  if (!atom) return NEVER;
  const roles = atom.state.roles.filter(({ role }) => role.is === 'value' || role.is === 'source');
  const scope = { run, site, atom, args: [], receiver: single(parent), isDiscarded: false };
  const result = atom === parent ? undefined : applyRoles(scope, roles);
  return result ?? labelled(single(atom), labelsOfField(object.labels, key));
}

/** Undefined when the call leaves the paths that the models know. */
export function callLibrary(
  run: Activation,
  callee: Value,
  parent: LibraryAtom,
  { site, args, node, self }: Invocation,
): Value | undefined {
  const atom = stepCall(parent, { args, site, isTagged: node?.isTagged ?? false });
  if (!atom) return undefined;
  run.program.recording?.push(atom);
  const { roles } = atom.state;
  const labels = labelsInAll([callee, ...args]);
  const onward = labelled(
    atom.state.goesOn || roles.length === 0 || roles.some(isLazy) ? single(atom) : UNKNOWN,
    labels,
  );
  if (roles.length === 0) return onward;

  const receiver = labelled(single(receiverOf(atom) ?? parent), callee.labels);
  const isDiscarded = node?.isDiscarded ?? false;
  const result = applyRoles({ run, site, atom, args, receiver, isDiscarded }, roles) ?? onward;
  const isMutator = roles.some(({ role }) => role.is === 'mutator');
  if (isMutator && self && node?.callee.kind === 'member')
    writeBack(run, rootOf(node.callee.object), result);
  return result;
}

function isLazy({ role }: BoundRole): boolean {
  return role.is === 'query' && role.isLazy === true;
}

/** `query` in `query.where(a).limit(b)`. */
function rootOf(expression: Expression): Expression {
  const isChained = expression.kind === 'call' && expression.callee.kind === 'member';
  return isChained && 'object' in expression.callee ? rootOf(expression.callee.object) : expression;
}

/** Applies each role whose test holds, and gives the first result. */
export function applyRoles(
  call: Omit<RoleScope, 'library'>,
  roles: readonly BoundRole[],
): Value | undefined {
  let result: Value | undefined;
  let isSpent = false;
  for (const { role, library } of roles) {
    const scope = { ...call, library };
    if (role.when && !holds(scope, role.when, library)) continue;
    if (role.unless && holds(scope, role.unless, library)) continue;
    const value = applyRole(scope, role);
    result ??= value;
    isSpent ||= role.is === 'action' || role.is === 'sink' || role.is === 'publish';
  }
  // What has gone to a sink does not come back, but the path may go on.
  return result ?? (isSpent ? (call.atom.state.goesOn ? single(call.atom) : UNKNOWN) : undefined);
}

/** Applies the roles of a step that stands for syntax, such as `@extends`. */
export function callSyntaxStep(
  run: Activation,
  value: Value,
  step: '@extends' | '@decorates',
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
