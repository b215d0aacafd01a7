import type { Pattern } from '../../lower/ir.js';
import { isArray, isUnknown } from '../../values/atoms.js';
import { joinAll } from '../../values/join.js';
import { itemAt, onlyString } from '../../values/read.js';
import type { Site } from '../../values/site.js';
import type { Atom, Value } from '../../values/types.js';
import { listOf, Slot, UNDEFINED, UNKNOWN } from '../../values/value.js';
import { readKey } from '../operations/access.js';
import type { Activation } from '../activation.js';
import { assignMember } from './assignments.js';
import { surelyIs } from '../conditions/comparisons.js';
import { orElse } from '../conditions/conditions.js';
import { sliceFrom } from './lists.js';
import { evaluateKey, ObjectBuilder, withGettersRead } from './objects.js';

type PatternOf<Kind extends Pattern['kind']> = Extract<Pattern, { kind: Kind }>;

export function assign(run: Activation, target: Pattern, value: Value, site: Site): void {
  if (run.state.isDead) return;
  switch (target.kind) {
    case 'local':
      run.state.set(target.slot, value);
      if (run.isDriven) run.frame.locals[target.slot] = value;
      break;
    case 'boxed':
      run.mutate(run.state.slots[target.slot] ?? UNKNOWN, { kind: 'set', key: Slot.box, value });
      break;
    case 'global':
      run.program.globals.write(run.file, target.slot, value);
      break;
    case 'member':
      assignMember(run, target, value, site);
      break;
    case 'default': {
      const fallback = (): Value => run.evaluate(target.fallback);
      assign(run, target.target, orElse(run, value, fallback, mayBeUndefined, isUndefined), site);
      break;
    }
    case 'objectPattern':
      destructureObject(run, target, value, site);
      break;
    case 'arrayPattern':
      destructureArray(run, target, value, site);
      break;
    case 'discard':
  }
}

function isUndefined(atom: Atom): boolean {
  return surelyIs(atom, undefined, false);
}

function mayBeUndefined(atom: Atom): boolean {
  return isUndefined(atom) || isUnknown(atom);
}

function destructureObject(
  run: Activation,
  { properties, rest }: PatternOf<'objectPattern'>,
  value: Value,
  site: Site,
): void {
  for (const { key, target } of properties) {
    assign(run, target, readKey(run, value, key, site), site);
  }
  if (!rest) return;
  const remaining = new ObjectBuilder(site.id);
  remaining.spread(withGettersRead(run, value, site));
  for (const { key } of properties) {
    const name = onlyString(evaluateKey(run, key));
    if (name !== undefined) remaining.set(name, UNDEFINED);
  }
  assign(run, rest, remaining.build(), site);
}

function destructureArray(
  run: Activation,
  { items, rest }: PatternOf<'arrayPattern'>,
  source: Value,
  site: Site,
): void {
  const isIndexed = source.items !== undefined || source.atoms.every(isArrayOrUnknown);
  const array = isIndexed ? source : listOf(joinAll(run.iterate(source, site)));
  items.forEach((item, index) => {
    if (item) assign(run, item, itemAt(array, index), site);
  });
  if (rest) assign(run, rest, sliceFrom(array, items.length, site.id), site);
}

function isArrayOrUnknown(atom: Atom): boolean {
  return isUnknown(atom) || isArray(atom);
}
