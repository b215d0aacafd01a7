import { expect, test } from 'vitest';
import { containmentFindings, reportOn, SCHEMA } from './shop.js';

/** Enough tools to use up the wrapper's share of exact analysis, all of them sound but the last. */
const COUNT = 160;

async function findingsWith(helpers, bodyOf) {
  const tools = Array.from({ length: COUNT }, (_, index) => {
    const owner = index < COUNT - 1 ? 'session.customerId' : 'undefined';
    return `export const tool${index} = (session) =>
      tool({ inputSchema: z.object({ id: z.string() }), execute: ${bodyOf(owner)} });`;
  });
  const source = `
    import { PrismaClient } from '@prisma/client';
    import { tool } from 'ai';
    import { z } from 'zod';
    const prisma = new PrismaClient();
    ${helpers}
    ${tools.join('\n')}`;
  const report = await reportOn({ 'schema.prisma': SCHEMA, 'tools.ts': source });
  return containmentFindings(report).map(({ message }) => /tool\d+/.exec(message)[0]);
}

test('a wrapper that is nested around other code is not taken for a recursion', async () => {
  const helpers = `
    const atomic = (work) => async (...given) => work(...given);
    const touch = atomic(({ customerId }) => prisma.order.count({ where: { customerId } }));`;
  const bodyOf = (owner) => `({ id }) =>
    atomic(async ({ id, customerId }) => {
      await touch({ customerId });
      await prisma.order.deleteMany({ where: { id, customerId } });
    })({ id, customerId: ${owner} })`;
  expect(await findingsWith(helpers, bodyOf)).toEqual([`tool${COUNT - 1}`]);
});

/** Makes a helper costly enough to use up its share when about half of the tools have called it. */
const PADDING = Array.from({ length: 8 }, (_, index) => `['step', ${index}].join(' ');`).join('');

test.each(['contact', 'order'])(
  'a helper that throws for a missing %s stays a check, however many call it',
  async (model) => {
    const helpers = `
    function orThrow(row) {
      ${PADDING}
      if (!row) throw new Error('unknown');
      return row;
    }`;
    const bodyOf = (owner) => `async ({ id }) => {
    orThrow(await prisma.${model}.findFirst({ where: { id, customerId: ${owner} } }));
    await prisma.${model}.delete({ where: { id } });
  }`;
    expect(await findingsWith(helpers, bodyOf)).toEqual([`tool${COUNT - 1}`]);
  },
);
