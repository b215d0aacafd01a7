import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { InvalidArgumentError, program } from 'commander';
import { startRound } from './round.js';
import { GENERATED_ROWS, PROJECT_ROWS } from './rows.js';
import { prepareSubject } from './subject.js';
import { summarise } from './summary.js';

const ROWS = { ...PROJECT_ROWS, ...GENERATED_ROWS };

program
  .name('npm run bench --')
  .argument('[project]', 'the folder to measure; it is copied, and none of it is run')
  .option('--rows <names>', `some of ${Object.keys(ROWS).join(', ')}`, parseRows, Object.keys(ROWS))
  .option('--runs <count>', 'the rounds to take the median of', parseCount, 3)
  .option('--edits <count>', 'the re-lints of each file in a round', parseCount, 5)
  .option('--tool <file>', 'the file to edit (default: the first that defines a tool)')
  .option('--helper <file>', 'the shared helper to edit (default: the most imported file)')
  .option('--scale <factor>', 'multiplies the size of the generated projects', parsePositive, 1)
  .option('--json', 'print JSON instead of a table')
  .action(bench);

try {
  await program.parseAsync();
} catch (error) {
  program.error(`error: ${error.message}`, { exitCode: 2 });
}

async function bench(folder, options) {
  const needy = options.rows.find((name) => name in PROJECT_ROWS);
  if (needy && !folder) throw new Error(`The row "${needy}" needs a project folder.`);
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'trustlint-bench-')));
  try {
    const subject = needy && (await prepareSubject(resolve(folder), scratch, options));
    // The contenders take turns, so that a change in the machine's load falls on all of them.
    const rounds = Array.from({ length: options.runs }, () => {
      const round = startRound(scratch, subject, options);
      return options.rows.flatMap((name) => ROWS[name](round, subject));
    });
    const rows = Object.fromEntries(
      rounds[0].map(({ name }, index) => [name, summarise(rounds.map((it) => it[index]))]),
    );
    print(rows, subject, options);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

function print(rows, subject, { json, runs }) {
  const machine = `Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model}`;
  const project =
    subject &&
    `${subject.files} files, ${subject.lines} lines; edits to ${subject.tool} and ${subject.helper}`;
  if (json) {
    console.log(JSON.stringify({ machine, project, runs, rows }, null, 2));
    return;
  }
  console.log([project, machine, `Medians of ${runs} runs`].filter(Boolean).join('\n'));
  console.table(rows);
}

function parseRows(text) {
  const names = text.split(',');
  const unknown = names.find((name) => !Object.hasOwn(ROWS, name));
  if (unknown !== undefined) throw new InvalidArgumentError(`"${unknown}" is not a row.`);
  return names;
}

function parsePositive(text) {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Expected a number above 0.');
  return Number(text);
}

function parseCount(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Expected a whole number above 0.');
  return Number(text);
}
