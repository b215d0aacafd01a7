// Runs the numbered programs of a folder, and prints what got to each one's sinks.
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { inspect } from 'node:util';

const [root, count] = process.argv.slice(2);
const IN_FULL = { depth: null, maxArrayLength: null, maxStringLength: null };

globalThis.MARKER = 'attacker';

const runs = [];
for (let index = 0; index < Number(count); index++) {
  const run = { reached: [], marked: [] };
  runs.push(run);
  globalThis.page = {
    insertAdjacentHTML(id, value) {
      run.reached.push(id);
      if (/attacker/i.test(inspect(value, IN_FULL))) run.marked.push(id);
    },
    attempt(id, use) {
      run.reached.push(id);
      try {
        use();
      } catch (error) {
        if (!error.message.includes('was used as a string')) throw error;
        run.marked.push(id);
      }
    },
  };
  try {
    const { main } = await import(pathToFileURL(join(root, String(index), 'main.mjs')).href);
    await main();
    // Timers fire in order, so the program's own have fired after this one.
    await setTimeout(1);
  } catch (error) {
    run.error = String(error);
  }
}
process.stdout.write(JSON.stringify(runs));
