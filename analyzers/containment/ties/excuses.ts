import { stringsOf } from '../../values/read.js';
import type { Fact } from '../../values/types.js';
import { labelsInAll } from '../../values/value.js';
import { namesOpenness, namesSignIn, namesStaff } from '../../vocabulary/identity.js';
import { isAffirmed, showsAbsent, showsNoRecord, valuesOfFact } from '../checks.js';
import { recordsIn } from '../proposals.js';
import { namesTestedAt } from './tested-names.js';

/** The other ways past an owner check that are fair. */
export function needsNoTie(fact: Fact, subject: number): boolean {
  return (
    showsAbsent(fact, subject) ||
    showsNoRecord(fact, subject) ||
    isRoleCheck(fact) ||
    showsOpen(fact)
  );
}

function showsOpen(fact: Fact): boolean {
  const readsRecord = recordsIn(valuesOfFact(fact)).length > 0;
  return isAffirmed(fact) && readsRecord && wordsIn(fact).some(namesOpenness);
}

/** The names of the fields that a fact reads, and the strings in it. */
function wordsIn(fact: Fact): string[] {
  const values = valuesOfFact(fact);
  return [...recordsIn(values).map(({ name = '' }) => name), ...values.flatMap(stringsOf)];
}

/** `session.role === 'admin'`, as the other way past an owner check. */
function isRoleCheck(fact: Fact): boolean {
  if (!isAffirmed(fact) || fact.subjects.length > 0 || showsOnlySignIn(fact)) return false;
  return labelsInAll(valuesOfFact(fact)).some(({ kind }) => kind === 'caller' || kind === 'record');
}

/** A role check that names a role which others lack. */
export function isRankCheck(fact: Fact): boolean {
  return isRoleCheck(fact) && wordsIn(fact).some(namesStaff);
}

/** `if (session.userId)` holds for everybody who has signed in. */
function showsOnlySignIn(fact: Fact): boolean {
  if (fact.kind !== 'test' || recordsIn([fact.value]).length > 0) return false;
  const names = namesTestedAt(fact.site);
  return namesSignIn(names.at(-1) ?? '') && !names.some(namesStaff);
}
