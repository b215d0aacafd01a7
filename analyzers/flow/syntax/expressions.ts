import type { ClosureExpression, Expression } from '../../lower/ir.js';
import { functionAtom, isNullish, isUnknown } from '../../values/atoms.js';
import { hashText, mix } from '../../values/identity.js';
import { join, joinAll } from '../../values/join.js';
import { fieldOf, isAbsent, stringsOf } from '../../values/read.js';
import { filterAtoms } from '../../values/transform.js';
import type { FunctionAtom, Value } from '../../values/types.js';
import {
  constant,
  promiseOf,
  single,
  Slot,
  TRUE,
  UNDEFINED,
  UNKNOWN,
  withField,
} from '../../values/value.js';
import { readKey } from '../operations/access.js';
import type { Activation } from '../activation.js';
import { ambientValue } from '../operations/ambient.js';
import { evaluateCall } from './call-expressions.js';
import { evaluateClass, readSuperMember } from '../operations/classes.js';
import { evaluateConditional, evaluateLogical } from '../conditions/conditions.js';
import { evaluateYield } from './generators.js';
import { evaluateJsx } from './jsx.js';
import { evaluateArray, exactItemsOf } from './lists.js';
import { evaluateObject } from './objects.js';
import { evaluateBinary, evaluateUnary } from './operators.js';
import { add, coerce, concatenate, stringify } from '../operations/text.js';
import { flatMap } from '../../collections.js';

type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;

/** Prompts are long, and hashing one again for each call of its function would be wasteful. */
const literals = new WeakMap<object, Value>();
const LONG_LITERAL = 80;

export function evaluate(run: Activation, node: Expression, isAwaited: boolean): Value {
  switch (node.kind) {
    case 'local':
      return readLocal(run, node.slot);
    case 'boxed':
      return readBox(run, node.slot);
    case 'global':
      return run.program.globals.read(run, run.file, node.slot);
    case 'member':
      return evaluateMember(run, node);
    case 'call':
      return evaluateCall(run, node, isAwaited);
    case 'literal':
    case 'regex':
      return literalOf(node);
    case 'undefined':
      return UNDEFINED;
    case 'unknown':
      return UNKNOWN;
    case 'closure': {
      const closure = closureOf(run, node);
      return closure ? single(closure) : UNKNOWN;
    }
    case 'import':
      return readImport(run, node);
    case 'require':
      return evaluateRequire(run, node);
    case 'ambient':
      return ambientValue(run, node.name, run.site(node));
    case 'template':
      return evaluateTemplate(run, node);
    case 'sum':
      return add(
        run,
        node.operands.map((operand) => [run.evaluate(operand), run.site(operand)]),
      );
    case 'object':
      return evaluateObject(run, node.properties, run.site(node));
    case 'array':
      return evaluateArray(run, node.items, run.site(node));
    case 'class':
      return evaluateClass(run, node, (closure) => closureOf(run, closure));
    case 'super':
      return run.evaluate(node.self);
    case 'assign': {
      const value = run.evaluate(node.value);
      run.assign(node.target, value, run.site(node));
      return value;
    }
    case 'delete':
      run.assign(node.target, UNDEFINED, run.site(node));
      return TRUE;
    case 'unary':
      return evaluateUnary(run, node);
    case 'binary':
      return evaluateBinary(run, node);
    case 'logical':
      return evaluateLogical(run, node);
    case 'conditional':
      return evaluateConditional(run, node, isAwaited);
    case 'sequence':
      return node.expressions.map((it) => run.evaluate(it)).at(-1) ?? UNDEFINED;
    case 'await':
      return run.awaited(run.evaluate(node.value, true), run.site(node));
    case 'yield':
      return evaluateYield(run, node);
    case 'cast':
      return evaluateCast(run, node, isAwaited);
    case 'jsx':
      return evaluateJsx(run, node);
  }
}

function literalOf(node: ExpressionOf<'literal' | 'regex'>): Value {
  if (node.kind === 'literal' && node.end - node.start < LONG_LITERAL) return constant(node.value);
  const known = literals.get(node);
  if (known) return known;
  const value = node.kind === 'literal' ? constant(node.value) : regexOf(node);
  literals.set(node, value);
  return value;
}

function regexOf({ pattern, flags }: ExpressionOf<'regex'>): Value {
  return single({ kind: 'regex', id: mix(hashText(pattern), hashText(flags)), pattern, flags });
}

function readLocal(run: Activation, slot: number): Value {
  const isTopLevel = run.frame.callee.def.parent < 0;
  return (isTopLevel ? run.program.globals.readOwn(run, slot) : run.state.slots[slot]) ?? UNKNOWN;
}

function readBox(run: Activation, slot: number): Value {
  const value = run.state.slots[slot]?.fields?.get(Slot.box) ?? UNKNOWN;
  // Another closure may have set it by the time this one runs.
  const isCaptured = run.frame.callee.def.captures.includes(slot);
  const isFlag = value.atoms.every((it) => it.kind === 'constant' && typeof it.value !== 'string');
  return isCaptured && isFlag ? join(value, UNKNOWN) : value;
}

function evaluateMember(run: Activation, node: ExpressionOf<'member'>): Value {
  const site = run.site(node);
  if (node.object.kind === 'super' && typeof node.key === 'string') {
    return readSuperMember(run, node.object, node.key, site);
  }
  const object = run.evaluate(node.object);
  if (node.optional && isAbsent(object)) return UNDEFINED;
  const value = itemFromEnd(object, node) ?? readKey(run, object, node.key, site);
  const mayStop = node.optional && object.atoms.some(isNullish);
  return mayStop && !value.atoms.some(isUnknown) ? join(value, UNDEFINED) : value;
}

/** `list[list.length - 1]`, when every item is at a known place. */
function itemFromEnd(list: Value, { object, key }: ExpressionOf<'member'>): Value | undefined {
  if (typeof key === 'string' || key.kind !== 'binary' || key.operator !== '-') return undefined;
  const { left, right } = key;
  if (left.kind !== 'member' || left.key !== 'length' || right.kind !== 'literal') return undefined;
  const isSameList =
    object.kind === 'local' && left.object.kind === 'local' && left.object.slot === object.slot;
  return isSameList ? exactItemsOf(list)?.at(-Number(right.value)) : undefined;
}

function closureOf(run: Activation, node: ClosureExpression): FunctionAtom | undefined {
  const def = run.file.module.functions[node.function];
  if (!def) return undefined;
  const captures = node.captures.map((slot) => run.state.slots[slot] ?? UNKNOWN);
  const closure = functionAtom(def, run.site(def), captures);
  run.program.closures.note(closure);
  return closure;
}

function readImport(run: Activation, node: ExpressionOf<'import'>): Value {
  const { modules, globals } = run.program;
  const entry = run.file.module.imports[node.index];
  return entry ? globals.valueOf(run, modules.bindingOf(run.file, entry), run.site(node)) : UNKNOWN;
}

function evaluateRequire(run: Activation, node: ExpressionOf<'require'>): Value {
  const { modules, globals } = run.program;
  const site = run.site(node);
  const { specifier } = node;
  const names = typeof specifier === 'string' ? [specifier] : stringsOf(run.evaluate(specifier));
  const found = names.map((name) =>
    globals.valueOf(run, modules.resolve(run.file, name, '*'), site),
  );
  const namespace = found.length > 0 ? joinAll(found) : UNKNOWN;
  if (!node.isDynamic) return namespace;
  const lacksDefault = namespace.fields !== undefined && isAbsent(fieldOf(namespace, 'default'));
  return promiseOf(lacksDefault ? withField(namespace, 'default', namespace) : namespace);
}

function evaluateTemplate(run: Activation, { strings, values }: ExpressionOf<'template'>): Value {
  const parts = flatMap(strings, (text, index) => {
    const node = values[index];
    const piece = single({ kind: 'constant', id: 0, value: text, isSql: false });
    return node ? [piece, stringify(run, run.evaluate(node), 'template', run.site(node))] : [piece];
  });
  return concatenate(parts);
}

function evaluateCast(run: Activation, node: ExpressionOf<'cast'>, isAwaited: boolean): Value {
  const value = run.evaluate(node.value, isAwaited);
  const unwrapped = filterAtoms(value, ({ kind }) => kind !== 'wrapper');
  if (unwrapped !== value && (node.type.kind === 'string' || node.type.kind === 'any')) {
    coerce(run, value, 'cast', run.site(node));
    return join(unwrapped, UNKNOWN);
  }
  return run.conformToType(value, node.type);
}
