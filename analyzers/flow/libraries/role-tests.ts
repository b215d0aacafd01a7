import type { Library, Test } from '../../libraries/library.js';
import { isExact, isNullish } from '../../values/atoms.js';
import { entriesOf, isOpen, stringsOf } from '../../values/read.js';
import type { Atom, Value } from '../../values/types.js';
import { isNever } from '../../values/value.js';
import { type CallScope, select } from './selectors.js';

/** Whether a test in a library model, such as a role's `when`, is true of this call. */
export function holds(scope: CallScope, test: Test, library: Library): boolean {
  const { at, equals, isEmpty, contains, sinceMajor } = test;
  if (sinceMajor !== undefined) {
    const { program, file } = scope.run;
    const major = program.project.majorVersionOf(file.path, library.packages[0] ?? '');
    if (major !== undefined && major < sinceMajor) return false;
  }
  return select(scope, [at], true).some((value) => {
    const isEqual = equals !== undefined && isOneOf(value, equals);
    const isContained = stringsOf(value).some((text) => contains?.some((it) => text.includes(it)));
    if (equals ?? contains ?? isEmpty) {
      return isEqual || isContained || (isEmpty === true && isEmptyCollection(value));
    }
    return !value.atoms.every(isNullish);
  });
}

export function isOneOf(value: Value, allowed: readonly unknown[]): boolean {
  // A member of a library's enum stands for its name.
  const isAllowed = (atom: Atom): boolean =>
    atom.kind === 'library'
      ? !atom.call && allowed.includes(atom.name)
      : isExact(atom) && allowed.includes(atom.value);
  return !isNever(value) && value.atoms.every(isAllowed);
}

function isEmptyCollection(value: Value): boolean {
  const isCollection = value.atoms.every(({ kind }) => kind === 'object');
  return isCollection && !isOpen(value) && !value.items?.length && entriesOf(value).length === 0;
}
