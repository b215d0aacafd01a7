import { z } from 'zod';
// eslint-disable-next-line no-restricted-imports -- A config may hold library models.
import { librarySchema } from '../libraries/library-schema.js';
import { didYouMean, UsageError } from '../usage-error.js';
import type { Config } from './config.js';

const exportName = z.string().regex(/^.+#[^#]+$/, 'Expected "module#export"');

export const configSchema = z.strictObject({
  $schema: z.string().optional(),
  columns: z
    .array(z.string().regex(/^.+\.[^.]+$/, 'Expected "table.column"'))
    .default([])
    .describe('Columns that hold untrusted text, as table.column, by database or ORM names.'),
  proposals: z
    .array(z.string().min(1))
    .default([])
    .describe('Names of types whose values a model chose.'),
  sources: z
    .array(exportName)
    .default([])
    .describe('Functions that return untrusted text, as module#export.'),
  actions: z
    .array(exportName)
    .default([])
    .describe('Functions that are privileged actions, as module#export.'),
  ignore: z
    .array(z.string().min(1))
    .default([])
    .describe('Files to leave out, in .gitignore syntax.'),
  rules: z
    .record(z.string(), z.enum(['error', 'warning', 'off']))
    .default({})
    .describe('The severity of each rule that should differ from its default.'),
  libraries: z.array(librarySchema).default([]).describe('Models of private libraries.'),
});

/** `origin` names the config in error messages. */
export function validateConfig(value: unknown, origin: string): Config {
  const result = configSchema.safeParse(value);
  if (result.success) return result.data;
  const problems = result.error.issues.flatMap(describeIssue);
  throw new UsageError(problems.map((problem) => `${origin}: ${problem}`).join('\n'));
}

function describeIssue(issue: z.core.$ZodIssue): string[] {
  const place = issue.path.length === 0 ? '' : `${z.core.toDotPath(issue.path)}: `;
  if (issue.code !== 'unrecognized_keys') return [place + issue.message.replace(/(?<![.?])$/, '.')];
  const known = issue.path.length === 0 ? Object.keys(configSchema.shape) : [];
  return issue.keys.map((key) => `${place}Unknown key "${key}".${didYouMean(key, known)}`);
}
