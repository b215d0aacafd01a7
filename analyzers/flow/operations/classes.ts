import type { ClassDef, ClosureExpression, Expression } from '../../lower/ir.js';
import { objectAtom } from '../../values/atoms.js';
import { hashAll, mix } from '../../values/identity.js';
import { joinAll } from '../../values/join.js';
import { refsIn, refsOf, renameRefs } from '../../values/refs.js';
import type { Site } from '../../values/site.js';
import type { ClassAtom, FunctionAtom, Value } from '../../values/types.js';
import {
  atomsOf,
  hasShape,
  isNever,
  labelsInAll,
  make,
  single,
  Slot,
  UNDEFINED,
  UNKNOWN,
  withField,
} from '../../values/value.js';
import type { Activation, Invocation } from '../activation.js';
import { invoke } from '../calls/invocations.js';
import { unlessLogger } from '../calls/loggers.js';
import { callSyntaxStep } from '../libraries/library-calls.js';
import { classMember } from './access.js';
import { ancestryOf, memberKey } from './class-members.js';
import { WRAPPER_CLASS, wrapperOf } from './wrappers.js';

type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;

export function evaluateClass(
  run: Activation,
  node: ExpressionOf<'class'>,
  close: (closure: ClosureExpression) => FunctionAtom | undefined,
): Value {
  const def = run.file.module.classes[node.class];
  const parent = node.parent && run.evaluate(node.parent);
  const [constructorFunction, ...functions] = node.closures.flatMap((it) => close(it) ?? []);
  if (!def || !constructorFunction) return UNKNOWN;
  const members = new Map<string, FunctionAtom>();
  def.members
    .filter((member) => member.function !== undefined)
    .forEach(({ name, kind, isStatic }, index) => {
      const closure = functions[index];
      if (closure) members.set(memberKey(name, kind, isStatic), closure);
    });
  const id = hashAll(mix(constructorFunction.id, parent?.id ?? 0), functions);
  const atom: ClassAtom = {
    kind: 'class',
    id,
    def,
    file: run.file,
    parent,
    constructorFunction,
    members,
  };
  run.program.noteClass(atom);

  const site = run.site(node);
  const statics = node.statics && close(node.statics);
  if (!statics) return single(atom);
  const self = make({ atoms: [atom, objectAtom('object', site.id)].sort((a, b) => a.id - b.id) });
  return run.watch(self, () => invoke(run, statics, { site, args: [], self }));
}

export function construct(run: Activation, atom: ClassAtom, invocation: Invocation): Value {
  const { site, args } = invocation;
  const { def, file } = atom;
  if (def.name === WRAPPER_CLASS) {
    return wrapperOf(site, { def, file }, labelsInAll(args.slice(0, 1)));
  }
  const blank = single(objectAtom('object', site.id, atom));
  const logger = unlessLogger(blank);
  if (logger !== blank) return logger;
  const built = runConstructor(run, atom, blank, invocation);
  const instance = run.isRepeated(atom.id, site)
    ? withOwnParts(run, built, atom, invocation)
    : built;
  const base = ancestryOf(atom).at(-1)?.parent;
  const made =
    base && !isNever(instance)
      ? callSyntaxStep(run, base, '@extends', [instance], site)
      : undefined;
  return made ? withField(instance, Slot.role, made) : instance;
}

/** Two instances of a class must not share the objects that its constructor makes. */
function withOwnParts(
  run: Activation,
  instance: Value,
  atom: ClassAtom,
  { site, args }: Invocation,
): Value {
  const captured = ancestryOf(atom).flatMap((it) => it.constructorFunction.captures);
  const given = refsIn([...args, ...captured]).add(site.id);
  return renameRefs(instance, site.id, (it) => !given.has(it) && !run.program.shared.isShared(it));
}

function runConstructor(
  run: Activation,
  atom: ClassAtom,
  self: Value,
  invocation: Invocation,
): Value {
  const { constructorFunction } = atom;
  const result = invoke(run, constructorFunction, { ...invocation, self, isNew: false });
  if (!result) return self;
  return constructorFunction.def.thisSlot !== undefined || hasShape(result, 'object')
    ? result
    : self;
}

/** `new F()`, for a plain function with a prototype. */
export function constructFromFunction(
  run: Activation,
  callee: Value,
  atom: FunctionAtom,
  invocation: Invocation,
): Value {
  const blank = single(objectAtom('object', invocation.site.id));
  const prototype = callee.fields?.get('prototype');
  let returned: Value | undefined;
  const self = prototype ? withField(blank, Slot.prototype, prototype) : blank;
  const instance = run.watch(self, () => {
    returned = invoke(run, atom, { ...invocation, self, isNew: false });
  });
  return returned && refsOf(returned).length > 0 ? returned : instance;
}

function parentOf(run: Activation, self: Value, node: ExpressionOf<'super'>): Value {
  const def: ClassDef | undefined = run.file.module.classes[node.class];
  const classes = [
    ...atomsOf(self, 'class'),
    ...atomsOf(self, 'object').flatMap(({ of }) => of ?? []),
  ];
  return classes.flatMap(ancestryOf).find((it) => it.def === def)?.parent ?? UNKNOWN;
}

export function callSuper(
  run: Activation,
  node: ExpressionOf<'super'>,
  invocation: Invocation,
): Value {
  const self = run.evaluate(node.self);
  const parent = parentOf(run, self, node);
  const classes = atomsOf(parent, 'class');
  for (const atom of classes) runConstructor(run, atom, self, invocation);
  if (classes.length === 0) {
    const value = run.call(parent, { ...invocation, isNew: true, node: undefined });
    run.mutate(self, { kind: 'set', key: Slot.inherited, value });
  }
  return UNDEFINED;
}

export function callSuperMethod(
  run: Activation,
  node: ExpressionOf<'super'>,
  key: string,
  invocation: Invocation,
): Value {
  const self = run.evaluate(node.self);
  const method = parentMember(run, self, node, key, invocation.site);
  if (!isNever(method)) return run.call(method, { ...invocation, self });
  return run.callMember(inheritedBy(self), key, invocation);
}

export function readSuperMember(
  run: Activation,
  node: ExpressionOf<'super'>,
  key: string,
  site: Site,
): Value {
  const self = run.evaluate(node.self);
  const member = parentMember(run, self, node, key, site);
  return isNever(member) ? run.member(inheritedBy(self), key, site) : member;
}

function parentMember(
  run: Activation,
  self: Value,
  node: ExpressionOf<'super'>,
  key: string,
  site: Site,
): Value {
  const isStatic = atomsOf(self, 'class').length > 0;
  const parents = atomsOf(parentOf(run, self, node), 'class');
  return joinAll(parents.map((it) => classMember(run, it, self, key, isStatic, site)));
}

function inheritedBy(self: Value): Value {
  return self.fields?.get(Slot.inherited) ?? UNKNOWN;
}
