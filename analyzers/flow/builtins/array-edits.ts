import { Holds } from '../../values/holds.js';
import { join, joinAll } from '../../values/join.js';
import { elementOf, itemAt } from '../../values/read.js';
import type { Value } from '../../values/types.js';
import { listOf, NUMBER, tupleOf, UNDEFINED } from '../../values/value.js';
import type { Activation, Invocation } from '../activation.js';
import { NOT_EMPTY } from '../conditions/emptiness.js';
import { type Change, changed } from '../operations/changes.js';
import { exactItemsOf } from '../syntax/lists.js';
import { callComparator } from './arrays.js';
import { changeReceiver, type Method, numbersIn, tableOf } from './builtin.js';

/** Edits the items as the method itself would, and gives its result. Undefined when it cannot. */
type ExactEdit = (items: Value[], call: Invocation) => Value | undefined;

/** The result of an edit that gives the array itself. */
const RECEIVER = tupleOf([]);

/** Where the place of an array's text is known it stays known. Otherwise the items mix. */
function editing(exactly: ExactEdit, roughly: Method): Method {
  return (run, list, call) => {
    const isWorthIt = !call.isOpenEnded && [list, ...call.args].some(holdsText);
    const items = isWorthIt && list.atoms.length === 1 ? exactItemsOf(list)?.slice() : undefined;
    const result = items && exactly(items, call);
    if (!items || !result) return roughly(run, list, call);
    const change: Change = { kind: 'replace', value: tupleOf(items) };
    changeReceiver(run, list, change, call);
    return result === RECEIVER ? changed(list, change, true) : result;
  };
}

function holdsText({ holds }: Value): boolean {
  return (holds & (Holds.text | Holds.wrapper)) !== 0;
}

/** Mixes the items with any that are added, and gives the array as it then is. */
function shuffle(
  run: Activation,
  list: Value,
  call: Invocation,
  added: readonly Value[] = [],
): Value {
  const change: Change = { kind: 'shuffle', value: joinAll(added) };
  changeReceiver(run, list, change, call);
  return changed(list, change, true);
}

function reorder(run: Activation, list: Value, call: Invocation): Value {
  callComparator(run, list, call);
  return shuffle(run, list, call);
}

/** The methods that change an array in place. */
export const ARRAY_EDITS = tableOf<Method>({
  push: (run, list, call) => {
    const kind = call.isOpenEnded ? 'add' : 'append';
    const mayBeObjection =
      run.isDriven && run.uncertainty > 0 && list.items && list.fixed === 0 && !call.isOpenEnded;
    if (mayBeObjection && !call.args.some(({ holds }) => holds & (Holds.code | Holds.wrapper))) {
      run.mutate(list, NOT_EMPTY);
    }
    for (const value of call.args) changeReceiver(run, list, { kind, value }, call);
    return NUMBER;
  },
  pop: editing(
    (items) => items.pop(),
    (run, list, call) => {
      shuffle(run, list, call);
      return exactItemsOf(list)?.at(-1) ?? join(elementOf(list), UNDEFINED);
    },
  ),
  shift: editing(
    (items) => items.shift(),
    (run, list, call) => {
      shuffle(run, list, call);
      return itemAt(list, 0);
    },
  ),
  unshift: editing(
    (items, { args }) => {
      items.unshift(...args);
      return NUMBER;
    },
    (run, list, call) => {
      shuffle(run, list, call, call.args);
      return NUMBER;
    },
  ),
  splice: editing(
    (items, { args, site }) => {
      const [start = 0, count = Infinity] = numbersIn(args);
      if (Number.isNaN(start) || Number.isNaN(count)) return undefined;
      return tupleOf(items.splice(start, count, ...args.slice(2)), site.id);
    },
    (run, list, call) => {
      shuffle(run, list, call, call.args.slice(2));
      return listOf(elementOf(list), call.site.id);
    },
  ),
  fill: editing(
    (items, { args: [value = UNDEFINED, ...range] }) => {
      items.fill(value);
      return range.length === 0 ? RECEIVER : undefined;
    },
    (run, list, call) => shuffle(run, list, call, call.args.slice(0, 1)),
  ),
  reverse: editing((items) => {
    items.reverse();
    return RECEIVER;
  }, reorder),
  'sort copyWithin': reorder,
});
