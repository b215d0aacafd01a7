import { union } from '../../values/identity.js';
import { deriveAll } from '../../values/labels.js';
import { compare } from '../conditions/comparisons.js';
import { numberFrom } from '../operations/measures.js';
import { type Method, tableOf } from './builtin.js';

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
  'gte greaterThanOrEqualTo isGreaterThanOrEqualTo': comparison('>='),
  'lt lessThan isLessThan isBefore': comparison('<'),
  'lte lessThanOrEqualTo isLessThanOrEqualTo': comparison('<='),
  'minus sub': (_, receiver, { args: [other] }) =>
    other && numberFrom(union(receiver.labels, deriveAll(other.labels, 'negated'))),
});
