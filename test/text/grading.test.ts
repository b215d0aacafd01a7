import { describe, expect, test } from 'vitest';
import { CONTEXT, expectHiring, placesOf } from '../support/hiring.js';

const SEND = `inputSchema: z.object({ to: z.string() }), execute: ({ to }) => mailer.sendMail({ to })`;
const OTHERS = {
  'tools.ts': `
    import { anthropic } from '@ai-sdk/anthropic';
    import { tool } from 'ai';
    import { z } from 'zod';
    import { mailer } from './app';
    export { unseen } from '@acme/agent-tools';
    export const search = anthropic.tools.webSearch_20250305();
    export const approved = tool({ needsApproval: true, ${SEND} });
    /** @humanGated */
    export const tagged = tool({ ${SEND} });
    export const contained = tool({
      inputSchema: z.object({ text: z.string() }),
      execute: ({ text }) => mailer.sendMail({ to: 'hiring@example.com', text }),
    });
    export const uncontained = tool({ ${SEND} }); // expect: no-proposal-recipient`,
};
const IMPORT = `import { approved, contained, search, tagged, uncontained, unseen } from './tools';`;

async function contextFindings(code) {
  const { findings } = await expectHiring(IMPORT + code, OTHERS);
  return findings.filter(({ rule }) => rule === 'no-untrusted-model-context');
}

const ask = (tools, prompt, marker = '') =>
  contextFindings(`
    export const run = async () => generateText({ tools: { ${tools} }, prompt: ${prompt} }); ${marker}`);

describe('in a prompt', () => {
  const HARMLESS = ['clock', 'search', 'approved', 'tagged', 'contained'];

  test.each(HARMLESS)('inferred text is quiet beside %s', (name) => ask(name, 'await inferred()'));

  test.each(HARMLESS)('declared text is an error beside %s', async (name) => {
    expect(await ask(name, 'declared()', CONTEXT)).toMatchObject([{ severity: 'error' }]);
  });

  test.each(['uncontained', 'unseen'])('inferred text is a warning beside %s', async (name) => {
    const findings = await ask(`clock, approved, ${name}`, 'await inferred()', CONTEXT);
    expect(findings).toMatchObject([{ severity: 'warning', inferred: true }]);
    expect(findings[0].message).toContain(`can call \`${name}\`, unapproved`);
  });

  test('both grades together are one error', async () => {
    const findings = await ask('uncontained', '(await inferred()) + declared()', CONTEXT);
    expect(findings).toMatchObject([{ severity: 'error' }]);
  });

  test('a retelling keeps the grade', async () => {
    const retold = '(await generateText({ prompt: await inferred() })).text';
    expect(await ask('uncontained', retold, CONTEXT)).toMatchObject([{ severity: 'warning' }]);
  });
});

describe("in a tool's result", () => {
  const held = (text, others, marker = '') =>
    contextFindings(`
      const read = tool({ execute: async () => ({ text: ${text} }) }); ${marker}
      export const run = (prompt) => generateText({ tools: { read, ${others} }, prompt });`);

  test('inferred text is quiet when its holder can do no harm', () =>
    held('await inferred()', 'clock, approved, contained'));

  test('inferred text is a warning when its holder acts, and the trace ends there', async () => {
    const findings = await held('await inferred()', 'uncontained', CONTEXT);
    expect(findings).toMatchObject([{ file: 'case.tsx', line: 2, severity: 'warning' }]);
    expect(findings[0].message).toContain('`uncontained`');
    expect(placesOf(findings[0].trace).at(-1)).toBe('case.tsx:3');
  });

  test('declared text is an error whatever else is held', async () => {
    expect(await held('declared()', '', CONTEXT)).toMatchObject([{ severity: 'error' }]);
  });

  test("another agent's tools do not count", () =>
    contextFindings(`
      const read = tool({ execute: () => inferred() });
      export const reader = (prompt) => generateText({ tools: { read }, prompt });
      export const sender = (prompt) => generateText({ tools: { uncontained }, prompt });`));

  test('the client of an MCP server is assumed to act', async () => {
    const findings = await contextFindings(`
      import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
      new McpServer({}).registerTool('read_cv', {}, async () => {
        return { content: [{ type: 'text', text: await inferred() }] }; ${CONTEXT}
      });`);
    expect(findings).toMatchObject([{ line: 4, severity: 'warning' }]);
  });

  test('a whole row holds its labelled column, and its other fields do not', () =>
    contextFindings(`
      export const whole = toolOf(() => applicant()); ${CONTEXT}
      export const part = toolOf(async () => {
        const { letter, ...rest } = await applicant();
        return { ...rest, size: letter.length };
      });`));

  test('a handler gets one finding for all its returns and holders', async () => {
    const findings = await contextFindings(`
      const read = tool({
        execute: async () => {
          if (Date.now() % 2) return declared(); ${CONTEXT}
          return declared().trim();
        },
      });
      export const one = (prompt) => generateText({ tools: { read }, prompt });
      export const two = (prompt) => generateText({ tools: { read, clock }, prompt });`);
    expect(placesOf(findings)).toEqual(['case.tsx:4']);
  });
});
