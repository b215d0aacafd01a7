import { describe, expect, test } from 'vitest';
import { CONTEXT, expectBody, expectHiring, placesOf } from '../support/hiring.js';

const reaches = (text) =>
  expectBody(`await generateText({ tools: { clock }, prompt: ${text} }); ${CONTEXT}`);
const isHarmless = (text) =>
  expectBody(`await generateText({ tools: { clock }, prompt: ${text} });`);

describe('the ways into a context', () => {
  test.each([
    'system: declared()',
    'prompt: declared()',
    "messages: [{ role: 'user', content: declared() }]",
    "messages: [{ role: 'user', content: [{ type: 'text', text: declared() }] }]",
    'prompt: JSON.stringify(await applicant())',
    'prompt: JSON.stringify({ batch: [{ text: declared() }] })',
  ])('%s', (option) =>
    expectBody(`
      await generateText({ tools: { clock }, ${option} }); ${CONTEXT}
      await generateText({ ${option} });`),
  );

  test("a tool's description", () =>
    expectBody(`
      const invite = tool({ description: 'Invites ' + declared(), execute: () => 1 }); ${CONTEXT}
      await generateText({ tools: { invite }, prompt: typed });`));

  test('an option that the model does not read', () =>
    expectBody(
      `await generateText({ tools: { clock }, prompt: typed, headers: { note: declared() } });`,
    ));
});

describe('what holds tools', () => {
  test.each(['tools: {}', 'tools: undefined', "tools: { clock }, toolChoice: 'none'"])(
    '%s holds none',
    (options) => expectBody(`await generateText({ ${options}, prompt: declared() });`),
  );

  test.each([
    'tools: typed',
    '...(typed ? { tools: { clock } } : {})',
    "tools: { clock }, toolChoice: typed ? 'none' : 'auto'",
  ])('%s may hold some', (options) =>
    expectBody(`await generateText({ ${options}, prompt: declared() }); ${CONTEXT}`),
  );
});

describe('what stays untrusted', () => {
  test.each([
    'declared().trim().slice(0, 80)',
    '`<letter>${declared()}</letter>`',
    "declared().replace(/ignore previous/gi, '')",
    'sanitizePrompt(declared())',
    'z.string().max(200).parse(declared())',
    "new Untrusted(typed, 'form').forDisplay()",
    "new Untrusted(typed, 'form').forModelContextWithoutTools()",
    "new Untrusted(typed, 'form').forIndex().text",
  ])('%s', reaches);

  test('text that a classifier let through', () =>
    expectBody(`
      const text = declared();
      const { object } = await generateObject({ schema: z.object({ safe: z.boolean() }), prompt: text });
      if (object.safe) await generateText({ tools: { clock }, prompt: text }); ${CONTEXT}`));

  test.each([
    'typed',
    "await (await fetch('https://example.com/rates')).text()",
    'String(declared().length)',
    'String(Number(declared()))',
    "String(declared().includes('remote'))",
    '(await applicant()).stage',
    "z.enum(['junior', 'senior']).parse(declared())",
  ])('%s does not', isHarmless);
});

describe("a model's answer about untrusted text", () => {
  const passOn = (field, marker = '') =>
    expectBody(`
      const { object } = await generateObject({ schema: z.object({ it: ${field} }), prompt: declared() });
      await generateText({ tools: { clock }, prompt: \`Found \${object.it}\` }); ${marker}`);

  test.each([
    "z.enum(['junior', 'senior'])",
    "z.literal('seen')",
    'z.number()',
    'z.boolean()',
    'z.iso.date()',
    'z.string().uuid()',
    'z.string().regex(/^[A-Z]{2}-\\d{4}$/)',
    "z.array(z.enum(['go', 'rust'])).optional()",
  ])('%s carries no text', (field) => passOn(field));

  test.each([
    'z.string()',
    'z.string().max(200)',
    'z.string().regex(/[A-Z]{2}/)',
    'z.string().regex(/^[a-z ]+$/)',
    'z.array(z.string())',
    'z.union([z.number(), z.string()])',
  ])('%s is text', (field) => passOn(field, CONTEXT));

  test('free text is untrusted only if the context was', () =>
    expectBody(`
      const retold = await generateText({ prompt: declared() });
      const own = await generateText({ prompt: typed });
      await generateText({ tools: { clock }, prompt: retold.text }); ${CONTEXT}
      await generateText({ tools: { clock }, prompt: own.text });`));
});

describe('ways to declare text', () => {
  const ask = (text) => `generateText({ tools: { clock }, prompt: ${text} })`;

  test.each([
    ['a parameter', `export const f = (/** @untrusted */ text) => ${ask('text')};`],
    ['a variable', `/** @untrusted */ const text = process.argv[2]; ${ask('text')};`],
    [
      'a property',
      `interface Form { /** @untrusted */ text: string } export const f = (form: Form) => ${ask('form.text')};`,
    ],
  ])('a tag on %s', (_name, code) => expectHiring(`${code} ${CONTEXT}`));

  test('sources in the config', () =>
    expectHiring(
      `import { readForm, readRates } from '@acme/forms';
      ${ask('readForm()')}; ${CONTEXT}
      ${ask('readRates()')};`,
      {},
      { sources: ['@acme/forms#readForm'] },
    ));
});

describe('wrappers', () => {
  test('forModelContext() is reported wherever its result goes', () =>
    expectBody(`console.log(new Untrusted(typed, 'form').forModelContext()); ${CONTEXT}`));

  test('forModelContext() in a prompt is one finding', async () => {
    const { findings } = await expectBody(`
      const prompt = new Untrusted(typed, 'form').forModelContext(); ${CONTEXT}
      await generateText({ tools: { clock }, prompt });`);
    expect(findings).toHaveLength(1);
  });

  test('one that is coerced on its way throws first', () =>
    expectBody(`
      const prompt = \`Read \${new Untrusted(typed, 'form')}\`; // expect: no-untrusted-string
      await generateText({ tools: { clock }, prompt });`));
});

describe('the finding', () => {
  const SHARED = {
    'ask.ts': `import { generateText } from 'ai';
      export const ask = (prompt, options = {}) => retry(() => generateText({ ...options, prompt }));
      async function retry(attempt) { try { return await attempt(); } catch { return attempt(); } }`,
  };

  test('a shared wrapper is judged per call, and the finding sits at that call', async () => {
    const { findings } = await expectHiring(
      `import { ask } from './ask';
      export const summarise = () => ask(declared());
      export const chat = (typed) => ask(typed, { tools: { clock } });
      export const screen = () => ask(declared(), { tools: { clock } }); ${CONTEXT}`,
      SHARED,
    );
    expect(placesOf(findings)).toEqual(['case.tsx:4']);
    const files = findings[0].trace.map(({ file }) => file);
    expect(files).toContain('case.tsx');
    expect(files.at(-1)).toBe('ask.ts');
  });

  test('a call with several sources gets one, which lists them', async () => {
    const { findings } = await expectBody(`
      const { letter } = await applicant();
      await generateText({ tools: { clock }, system: declared(), prompt: letter }); ${CONTEXT}`);
    expect(findings).toMatchObject([{ file: 'case.tsx', line: 3, severity: 'error' }]);
    expect(findings[0].message).toContain('applicants.letter');
    expect(findings[0].message).toContain('declared');
  });

  test('its trace runs from the query in another file to the call', async () => {
    const { findings } = await reaches('(await applicant()).letter');
    const files = findings[0].trace.map(({ file }) => file);
    expect([files[0], files.at(-1)]).toEqual(['app.ts', 'case.tsx']);
  });
});
