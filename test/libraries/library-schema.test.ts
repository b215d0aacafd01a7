import { expect, test } from 'vitest';
import { builtInLibraries } from '../../analyzers/libraries/index.js';
import { librarySchema } from '../../analyzers/libraries/library-schema.js';

function problemsOf(fields) {
  const { error } = librarySchema.safeParse({
    name: 'Billing',
    packages: ['billing'],
    members: {},
    ...fields,
  });
  return error?.issues.map(({ path, message }) => `${path.join('/')}: ${message}`);
}

/** A model with no package is reached only through code that recognises its use. */
const isData = ({ packages, members }) =>
  packages.length > 0 &&
  Object.values(members)
    .flat()
    .every(({ is }) => is !== 'query' && is !== 'schema');

test.each(builtInLibraries.filter(isData))(
  'a user could have written $name',
  ({ name, packages, aliases, members }) => {
    expect(librarySchema.safeParse({ name, packages, aliases, members }).error).toBeUndefined();
  },
);

test('built-in names are unique, since paths are keyed by them', () => {
  const names = builtInLibraries.map(({ name }) => name);
  expect(names).toEqual([...new Set(names)]);
});

test('an unknown alias is named, with the nearest one', () => {
  const aliases = { $client: ['Client()'], $account: ['$clint.account()'] };
  const members = { '$acount.get()': { is: 'value', result: { next: '@$cursor' } } };
  expect(problemsOf({ aliases, members })).toEqual([
    'aliases/$account: Unknown alias "$clint". Did you mean "$client"?',
    'members/$acount.get(): Unknown alias "$acount". Did you mean "$account"?',
    'members/$acount.get(): Unknown alias "$cursor"',
  ]);
});

test('an alias must start with $', () => {
  expect(problemsOf({ aliases: { client: ['Client()'] } })).toEqual([
    'aliases/client: The name of an alias must start with $',
  ]);
});

test('a misspelt placeholder is named', () => {
  const members = { 'on()': { is: 'callback', at: '0', params: [{ user: '$sesion' }] } };
  expect(problemsOf({ members })).toEqual([
    'members/on(): Unknown placeholder "$sesion". Did you mean "$session"?',
  ]);
});

test('a mistake in a role is reported at its field', () => {
  expect(problemsOf({ members: { 'pay()': { is: 'action', what: 'pays', amount: '0' } } })).toEqual(
    [expect.stringMatching(/^members\/pay\(\): amount: .*expected array/)],
  );
  expect(problemsOf({ members: { 'find()': [{ is: 'query' }] } })).toEqual([
    expect.stringMatching(/^members\/find\(\): 0\/is: .*'source'/),
  ]);
});
