import { union } from '../../values/identity.js';
import { deriveAll } from '../../values/labels.js';
import { fieldOf } from '../../values/read.js';
import { NUMBER, objectOf, UNKNOWN } from '../../values/value.js';
import { compare } from '../conditions/comparisons.js';
import { numberFrom } from '../operations/measures.js';
import { type BuiltinFunction, type Method, tableOf } from './builtin.js';

function comparison(operator: string): Method {
  return (run, receiver, { args: [other, ...rest], site }) => {
    // A query builder's `eq(column, value)` takes two.
    const isComparison = other && rest.length === 0 && run.isDriven;
    return isComparison ? compare(run, operator, receiver, other, site) : undefined;
  };
}

/** Ids, decimals and dates that are objects have methods where numbers have operators. */
export const VALUE_OBJECT_METHODS = tableOf<Method>({
  'equals eq isEqualTo': comparison('==='),
  'gt greaterThan isGreaterThan isAfter': comparison('>'),
  'gte greaterThanOrEqual greaterThanOrEqualTo isGreaterThanOrEqualTo': comparison('>='),
  'lt lessThan isLessThan isBefore': comparison('<'),
  'lte lessThanOrEqual lessThanOrEqualTo isLessThanOrEqualTo': comparison('<='),
  'minus sub': (_, receiver, { args: [other] }) =>
    other && numberFrom(union(receiver.labels, deriveAll(other.labels, 'negated'))),
});

/** `greaterThan(a, b)` as the method `a.greaterThan(b)`. */
function asFunction(method: string): BuiltinFunction {
  return (run, { args: [receiver, ...args], site }) =>
    receiver && VALUE_OBJECT_METHODS.get(method)?.(run, receiver, { args, site });
}

/** A sum of dinero.js is taken for its amount. */
export const VALUE_OBJECT_FUNCTIONS = tableOf<BuiltinFunction>({
  'dinero.js#dinero dinero.js#': (_, { args: [options] }) => options && fieldOf(options, 'amount'),
  'dinero.js#toSnapshot': (_, { args: [sum] }) =>
    sum &&
    objectOf([
      ['amount', sum],
      ['currency', UNKNOWN],
      ['scale', NUMBER],
    ]),
  'dinero.js#subtract': asFunction('sub'),
  'dinero.js#equal': asFunction('eq'),
  'dinero.js#greaterThan date-fns#isAfter': asFunction('gt'),
  'dinero.js#greaterThanOrEqual': asFunction('gte'),
  'dinero.js#lessThan date-fns#isBefore': asFunction('lt'),
  'dinero.js#lessThanOrEqual': asFunction('lte'),
});
