// Makes random edits to a project in memory, as an editor would lint them, and compares what the
// plugin finds with a new analysis.
import { resolve } from 'node:path';
import { program } from 'commander';
import fc from 'fast-check';
import { analyse } from '../dist/analyzers/analysis.js';
import { loadProject } from '../dist/analyzers/project/load.js';
import { lowerAnew, withLastResults } from '../dist/analyzers/project/lowerer.js';
import { Analyser } from '../dist/rules/eslint/analyser.js';
import { findingsForEslint } from '../dist/rules/report.js';
import { mutated } from '../test/support/mutations.js';

program
  .name('node bench/edits.js')
  .argument('<project>', 'the folder to edit; its files are only read')
  .option('--edits <count>', 'how many to make', Number, 40)
  .option('--every <count>', 'how many edits go between comparisons', Number, 4)
  .option('--seed <number>', 'picks the edits', Number, 1)
  .parse();
const options = program.opts();
const root = resolve(program.args[0]);
const numbers = fc.sample(fc.noBias(fc.nat()), { seed: options.seed, numRuns: options.edits * 40 });
const pick = (count) => numbers.pop() % count;

const overlay = {};
const [lower, lowerApart] = [withLastResults(lowerAnew), withLastResults(lowerAnew)];
const analyser = new Analyser();
let project = await loadProject({ root, lower });
const first = await analyser.findingsFor(project);
// Most files have no bearing on a finding, and edits to those would show little.
const onTraces = first.flatMap(({ file, trace }) => [file, ...trace.map((step) => step.file)]);
const files = [...new Set(onTraces)].filter((file) => project.modules.has(file));
if (files.length === 0) program.error('error: The project has no finding to edit around.');

const seconds = [];
const counts = { followed: 0, compared: 0, differed: 0, findings: 0, missed: 0, surplus: 0 };
while (seconds.length < options.edits) {
  const file = files[pick(files.length)];
  const text = mutated(file, project.textOf(file), pick);
  const parses = await lowerAnew(file, text).catch(() => undefined);
  if (!parses || text === project.textOf(file)) continue;
  overlay[file] = text;
  const start = performance.now();
  project = await loadProject({ root, lower, overlay });
  const found = await analyser.findingsFor(project, [file]);
  seconds.push((performance.now() - start) / 1e3);
  if (analyser.isFresh) continue;
  if (++counts.followed % options.every === 0) await compare(found);
}
seconds.sort((a, b) => a - b);
const share = (part) => Number(seconds[Math.floor(seconds.length * part)].toFixed(2));
console.table({ edits: seconds.length, ...counts, median: share(0.5), p90: share(0.9) });

async function compare(found) {
  const fresh = await analyse(await loadProject({ root, lower: lowerApart, overlay }));
  const [actual, expected] = [found, findingsForEslint(fresh)].map((findings) =>
    findings.map(({ rule, file, line, column }) => [rule, file, line, column].join()),
  );
  const missed = expected.filter((it) => !actual.includes(it)).length;
  const surplus = actual.filter((it) => !expected.includes(it)).length;
  counts.compared++;
  counts.differed += Number(missed + surplus > 0);
  counts.findings += expected.length;
  counts.missed += missed;
  counts.surplus += surplus;
}
