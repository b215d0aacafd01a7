import { z } from 'zod';
import { didYouMean } from '../usage-error.js';
import type { DataRole, Library, Placeholder, Template } from './library.js';
import { stepsOf } from './paths.js';

/** Each placeholder as a key, so that the compiler notices one that is missing. */
const PLACEHOLDERS: Record<Placeholder, true> = {
  $text: true,
  $output: true,
  $arguments: true,
  $toolName: true,
  $session: true,
  $input: true,
  $upload: true,
  $source: true,
  $payload: true,
  $returned: true,
  $plain: true,
  $fresh: true,
  $record: true,
};

const selector = z.string().min(1);
const selectors = z.array(selector);

const template: z.ZodType<Template, Template> = z.lazy(() =>
  z.union([z.string(), z.array(template), z.record(z.string(), template)]),
);

const test = z.strictObject({
  at: selector,
  equals: z.array(z.union([z.string(), z.number(), z.boolean()])).optional(),
  contains: z.array(z.string()).optional(),
  isEmpty: z.boolean().optional(),
  sinceMajor: z.int().optional(),
});
const tests = z.array(test);

const common = { when: test.optional(), unless: test.optional(), result: template.optional() };
const callback = z.strictObject({ at: selector, params: z.array(template) });

const tool = z.strictObject({
  ...common,
  handler: selectors,
  params: z.array(template),
  name: selectors.optional(),
  schema: selectors.optional(),
  description: selectors.optional(),
  approval: selectors.optional(),
  alsoUnder: z.string().optional(),
  shows: selectors.optional(),
  converter: selectors.optional(),
});

function roleOf<Name extends DataRole['is'], Fields extends z.ZodRawShape>(
  name: Name,
  fields: Fields,
): z.ZodObject<typeof common & { is: z.ZodLiteral<Name> } & Fields, z.core.$strict> {
  return z.strictObject({ ...common, is: z.literal(name), ...fields });
}

const role = z.discriminatedUnion('is', [
  roleOf('source', { what: z.string(), except: z.array(z.string()).optional() }),
  roleOf('model', {
    context: selectors,
    providerParams: z.array(template).optional(),
    tools: selectors.optional(),
    defaultTools: z.strictObject({ name: z.string(), unless: tests.optional() }).optional(),
    toolsOff: tests.optional(),
    toolsBackOn: selectors.optional(),
    onlyTools: test.optional(),
    webSearch: selectors.optional(),
    approvesAll: tests.optional(),
    approvesByName: test.optional(),
    plainTool: tool.optional(),
    toolset: tool.optional(),
    readingTools: tests.optional(),
    schema: selectors.optional(),
    callbacks: z.array(callback).optional(),
  }),
  roleOf('tool', tool.shape),
  roleOf('hostedTool', { acts: z.boolean() }),
  roleOf('action', {
    what: z.string(),
    moves: z.enum(['payout', 'charge', 'stock']).optional(),
    recipient: selectors.optional(),
    encodedMessage: selectors.optional(),
    amount: selectors.optional(),
    pointer: selectors.optional(),
    identity: selectors.optional(),
    idempotencyKey: selectors.optional(),
  }),
  roleOf('request', {
    url: selectors,
    baseUrl: selectors.optional(),
    method: selectors.optional(),
    defaultMethod: z.string(),
    body: selectors.optional(),
    headers: selectors.optional(),
  }),
  roleOf('sink', {
    kind: z.enum(['html', 'markdown', 'page', 'api', 'screen', 'index', 'queue', 'file', 'log']),
    from: selectors,
  }),
  roleOf('encoder', { safeFor: z.array(z.enum(['html', 'markdown'])), from: selectors }),
  roleOf('value', {}).extend({ result: template }),
  roleOf('measure', {}),
  roleOf('callback', { ...callback.shape, responds: z.boolean().optional() }),
  roleOf('publish', {
    channel: selectors,
    payload: selectors,
    byReference: z.boolean().optional(),
  }),
  roleOf('subscribe', {
    otherwise: template.optional(),
    channel: selectors,
    callback: callback.optional(),
    part: selector.optional(),
    republishes: selectors.optional(),
  }),
  roleOf('gate', {}),
  roleOf('exit', {}),
  roleOf('validator', { schema: selector, input: selector, wrappedIn: z.string().optional() }),
  roleOf('mutator', {}),
]);

/** `T` with nothing optional at its top, so that comparing two types also compares their keys. */
type Complete<T> = T extends unknown ? Required<T> : never;
type Accepts<Wanted, Given extends Wanted> = Given;

/** Compiles only while the schema and the types have the same roles with the same fields. */
export type CheckedRole = Accepts<Complete<DataRole>, Complete<z.infer<typeof role>>> &
  Accepts<Complete<z.infer<typeof role>>, Complete<DataRole>>;

/** A union alone would only say that neither form fits, and not which field is wrong. */
const oneOrMoreRoles = z.union([role, z.array(role)], { error: describeMisfit });

function describeMisfit(issue: z.core.$ZodRawIssue<z.core.$ZodIssueInvalidUnion>): string {
  const [first] = issue.errors[Array.isArray(issue.input) ? 1 : 0] ?? [];
  return [first?.path.join('/'), first?.message].filter(Boolean).join(': ');
}

export interface UserLibrary extends Library {
  members: Record<string, DataRole | DataRole[]>;
}

/** A model of a user's own library, as it is written in the config. */
export const librarySchema: z.ZodType<UserLibrary> = z
  .strictObject({
    name: z.string().min(1),
    packages: z.array(z.string().min(1)).min(1),
    aliases: z
      .record(z.templateLiteral(['$', z.string()]), z.array(z.string()), {
        error: (issue) =>
          issue.code === 'invalid_key' ? 'The name of an alias must start with $' : undefined,
      })
      .optional(),
    members: z.record(z.string(), oneOrMoreRoles),
  })
  .superRefine((library, context) => {
    for (const problem of problemsOf(library)) context.addIssue({ code: 'custom', ...problem });
  });

interface Problem {
  path: string[];
  message: string;
}

/** Names that the model uses and that nothing defines. */
function problemsOf({ aliases = {}, members }: UserLibrary): Problem[] {
  const defined = Object.keys(aliases);
  const inAliases = Object.entries(aliases).flatMap(([alias, paths]) =>
    paths
      .flatMap((path) => checkPath(path, defined))
      .map((message) => ({ path: ['aliases', alias], message })),
  );
  const inMembers = Object.entries(members).flatMap(([path, roles]) =>
    [
      ...checkPath(path, defined),
      ...[roles]
        .flat()
        .flatMap(templatesOf)
        .flatMap((found) => checkTemplate(found, defined)),
    ].map((message) => ({ path: ['members', path], message })),
  );
  return [...inAliases, ...inMembers];
}

function checkPath(path: string, aliases: string[]): string[] {
  const [first = []] = stepsOf(path);
  return first
    .filter((name) => name.startsWith('$') && !aliases.includes(name))
    .map((name) => unknownName('alias', name, aliases));
}

function checkTemplate(found: Template, aliases: string[]): string[] {
  if (typeof found !== 'string') {
    return Object.values(found).flatMap((part) => checkTemplate(part, aliases));
  }
  if (found.startsWith('@')) return checkPath(found.slice(1), aliases);
  const [name = ''] = found.split('.');
  if (/^[=#]/.test(found) || Object.hasOwn(PLACEHOLDERS, name)) return [];
  return [unknownName('placeholder', found, Object.keys(PLACEHOLDERS))];
}

/** The templates in a role, or in a part of one, are its `result` and its `params`. */
function templatesOf(part: unknown): Template[] {
  if (typeof part !== 'object' || part === null) return [];
  return Object.entries(part).flatMap(([key, value]) =>
    key === 'result' || key === 'params' ? [template.parse(value)] : templatesOf(value),
  );
}

function unknownName(kind: string, name: string, known: string[]): string {
  // Whoever shows the message ends it with a full stop.
  return `Unknown ${kind} "${name}".${didYouMean(name, known)}`.replace(/\.$/, '');
}
