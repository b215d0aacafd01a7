import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Identified, mapSet, setOf, union } from '../../analyzers/values/identity.js';

const members = fc.array(fc.record({ id: fc.nat(20) }));
const sets = members.map(setOf);

function idsOf(set: readonly Identified[]): number[] {
  return set.map(({ id }) => id);
}

function sortedIdsOf(list: readonly Identified[]): number[] {
  return [...new Set(idsOf(list))].sort((a, b) => a - b);
}

test('a set has each id once, in order', () => {
  fc.assert(
    fc.property(members, (list) => {
      expect(idsOf(setOf(list))).toEqual(sortedIdsOf(list));
    }),
  );
});

test('a union is one of its sets when the other adds nothing', () => {
  fc.assert(
    fc.property(sets, sets, (a, b) => {
      const both = union(a, b);
      expect(idsOf(both)).toEqual(sortedIdsOf([...a, ...b]));
      if (both.length === a.length) expect(both).toBe(a);
      else if (both.length === b.length) expect(both).toBe(b);
    }),
  );
});

test('a mapped set is sorted again, and is the same set when nothing changes', () => {
  const set = setOf([{ id: 1 }, { id: 2 }, { id: 3 }]);
  expect(idsOf(mapSet(set, ({ id }) => (id === 2 ? undefined : { id: 10 - id })))).toEqual([7, 9]);
  expect(mapSet(set, (member) => member)).toBe(set);
});
