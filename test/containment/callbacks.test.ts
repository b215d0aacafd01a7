import { expect, test } from 'vitest';
import { containmentFindings, reportOn, SCHEMA } from './shop.js';

/** Enough tools to use up a wrapper's share of exact analysis. */
const COUNT = 160;
const BULK = `void [${'0,'.repeat(80)}];`;

/** Every tool but the last has a harmless callback, which teaches the wrapper that it is idle. */
async function findingsWith(helpers, toolAround) {
  const tools = Array.from({ length: COUNT }, (_, index) => {
    const callback =
      index < COUNT - 1 ? '({ id }) => id' : '({ id }) => prisma.order.delete({ where: { id } })';
    return toolAround(index, callback);
  });
  const source = `
    import { PrismaClient } from '@prisma/client';
    import { tool } from 'ai';
    import { z } from 'zod';
    const prisma = new PrismaClient();
    const inputSchema = z.object({ id: z.string() });
    ${helpers}
    ${tools.join('\n')}`;
  const report = await reportOn({ 'schema.prisma': SCHEMA, 'tools.ts': source });
  return containmentFindings(report).map(({ rule, message }) => [rule, /tool\d+/.exec(message)[0]]);
}

const LAST = [['require-ownership-check', `tool${COUNT - 1}`]];

test('a wrapper that has only had idle callbacks still runs one that it has captured', async () => {
  const helpers = `const wrap = (options) => ({ run: (input) => { ${BULK} return options.work(input); } });`;
  const toolAround = (index, callback) => `
    const task${index} = wrap({ work: ${callback} });
    export const tool${index} = tool({ inputSchema, execute: (input) => task${index}.run(input) });`;
  expect(await findingsWith(helpers, toolAround)).toEqual(LAST);
});

test('or one that is deep in its options, and that a helper calls', async () => {
  const helpers = `
    const perform = (hooks, input) => hooks.work(input);
    function run(options, input) { ${BULK} return perform(options.hooks, input); }`;
  const toolAround = (index, callback) => `
    export const tool${index} = tool({
      inputSchema,
      execute: (input) => run({ hooks: { work: ${callback} } }, input),
    });`;
  expect(await findingsWith(helpers, toolAround)).toEqual(LAST);
});

test('or one that its instance holds', async () => {
  const helpers = `
    class Task {
      constructor(work) { this.work = work; }
      run(input) { ${BULK} return this.work(input); }
    }`;
  const toolAround = (index, callback) => `
    const task${index} = new Task(${callback});
    export const tool${index} = tool({ inputSchema, execute: (input) => task${index}.run(input) });`;
  expect(await findingsWith(helpers, toolAround)).toEqual(LAST);
});
