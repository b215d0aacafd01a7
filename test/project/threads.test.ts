import { expect, test } from 'vitest';
import { lowerAnew, packAnew, unpacking } from '../../analyzers/project/lowerer.js';
import { packInThreads as packFromSource } from '../../analyzers/project/lowering-threads.js';
import { unpackLazily } from '../../analyzers/project/packed-module.js';
// A worker cannot load TypeScript source.
import { packInThreads } from '../../dist/analyzers/project/lowering-threads.js';
import { AGENT, mailTool } from '../support/samples.js';

const FILES = {
  'a.ts': AGENT,
  'b.tsx': 'export const é = () => <b title="注文\\n\ud83d">{1}</b>;',
  'broken.ts': 'let a = );',
  'deep.ts': '['.repeat(50_000) + ']'.repeat(50_000),
  // Enough text to start a second thread.
  'large.ts': `// ${'.'.repeat(2_000_001)}\nf();`,
  'c.js': mailTool(),
  'empty.ts': '',
};

const outcomesOf = (lower) =>
  Promise.all(
    Object.entries(FILES).map(([file, text]) =>
      lower(file, text).catch(({ name, message, start, end }) => ({ name, message, start, end })),
    ),
  );

test.each([1, 2, 4])('%i cores give the modules and errors of one thread', async (cores) => {
  const lower = unpacking(packInThreads({ cores: cores }));
  const expected = await outcomesOf(lowerAnew);
  expect(await outcomesOf(lower)).toEqual(expected);
  // The threads have stopped by now, and have to start again.
  expect(await outcomesOf(lower)).toEqual(expected);
});

test('a thread that cannot start changes no result', async () => {
  expect(await outcomesOf(unpacking(packFromSource(2)))).toEqual(await outcomesOf(lowerAnew));
});

test('a body that is parsed late survives copying, and stays the same object', async () => {
  const [top] = unpackLazily(await packAnew('a.ts', 'f();')).functions;
  expect({ ...top }.body).toBe(top.body);
  expect(top.body).toMatchObject([{ kind: 'expression' }]);
});
