import { test } from 'vitest';
import { expectCase } from './library-cases.js';

/** Shows the field `it` of a model's output, which is reported if that can hold text. */
function expectField(schema, holdsText) {
  return expectCase(`
    import * as v from 'valibot';
    import { zodToJsonSchema } from 'zod-to-json-schema';
    import { generateObject, jsonSchema } from 'ai';
    const MOODS = ['calm', 'angry'] as const;
    enum Mood { Calm = 'calm' }
    export async function run(box) {
      const { object } = await generateObject({ prompt: letter(), schema: ${schema} });
      box.innerHTML = JSON.stringify(object.it); ${holdsText ? '// expect: no-untrusted-markup' : ''}
    }`);
}

const inZod = (field) => `z.object({ it: ${field} })`;
const inValibot = (field) => `v.object({ it: ${field} })`;
const inJson = (field) => `jsonSchema({ type: 'object', properties: { it: ${field} } })`;

test.each([
  ...[
    'z.enum(MOODS).describe("Mood").nullable()',
    'z.nativeEnum(Mood).default(Mood.Calm)',
    'z.union([z.literal("a"), z.literal("b"), z.null()])',
    'z.array(z.string().uuid()).max(3)',
    'z.coerce.number().int()',
    'z.iso.datetime()',
    'z.coerce.date()',
    'z.string().regex(/^[A-Z]{3}-\\d+$/).optional()',
    'z.tuple([z.number(), z.number()])',
    'z.record(z.enum(MOODS), z.number())',
    'z.discriminatedUnion("kind", [z.object({ kind: z.literal("a"), n: z.number() })])',
    'z.intersection(z.object({ a: z.number() }), z.object({ b: z.boolean() }))',
  ].map(inZod),
  'z.object({ it: z.number(), why: z.string() }).strict().refine(Boolean)',
  'zodToJsonSchema(z.object({ it: z.boolean() }))',
  ...['v.picklist(MOODS)', 'v.pipe(v.string(), v.uuid())', 'v.optional(v.number())'].map(inValibot),
  ...[
    '{ enum: ["a", "b"] }',
    '{ const: "a" }',
    '{ type: ["number", "null"] }',
    '{ anyOf: [{ type: "number" }, { type: "null" }] }',
    '{ type: "string", format: "date" }',
    '{ type: "array", items: { type: "string", enum: MOODS } }',
  ].map(inJson),
])('%s holds no text', (schema) => expectField(schema, false));

test.each([
  ...[
    'z.string().max(200)',
    'z.string().regex(/^[A-Z]/)',
    'z.string().regex(/^[\\w ]+$/)',
    'z.string().url()',
    'z.enum(MOODS).or(z.string())',
    'z.array(z.object({ why: z.string() }))',
    'z.tuple([z.number(), z.string()])',
    'z.tuple([z.number()]).rest(z.string())',
    'z.record(z.string(), z.number())',
    'z.object({ n: z.number() }).passthrough()',
    'z.unknown()',
  ].map(inZod),
  ...['v.pipe(v.string(), v.maxLength(9))', 'v.array(v.string())'].map(inValibot),
  ...[
    '{ type: ["string", "number"] }',
    '{ anyOf: [{ type: "number" }, { type: "string" }] }',
    '{ type: "object" }',
    '{ $ref: "#/$defs/note" }',
  ].map(inJson),
])('%s holds text', (schema) => expectField(schema, true));
