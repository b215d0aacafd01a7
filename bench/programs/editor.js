// Opens files and edits them, as an editor does. Prints the clocks at the first result, and what
// each later lint took.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createLinter } from './linter.js';

const [config, root, edits, ...files] = process.argv.slice(2);
const linter = await createLinter(config, root);

await lint(files[0], '');
const first = clocks();
const relints = {};
for (const file of Number(edits) > 0 ? files : []) {
  await lint(file, '');
  relints[file] = [];
  for (let edit = 0; edit < Number(edits); edit++) {
    const before = clocks();
    await lint(file, `\nconsole.log(${edit});\n`);
    const after = clocks();
    relints[file].push({ wall: after.wall - before.wall, cpu: after.cpu - before.cpu });
  }
}
console.log(JSON.stringify({ first, relints }));

async function lint(file, addition) {
  const filePath = join(root, file);
  const [result] = await linter.lintText(readFileSync(filePath, 'utf8') + addition, { filePath });
  // A lint that gave up would look fast.
  const failure = result.messages.find(({ fatal, messageId }) => fatal || messageId === 'failure');
  if (failure) throw new Error(`${file}: ${failure.message}`);
}

function clocks() {
  const { user, system } = process.cpuUsage();
  return { wall: performance.now() / 1e3, cpu: (user + system) / 1e6 };
}
