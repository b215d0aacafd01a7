import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { analyze } from '../../index.js';
import { Folder } from '../support/folder.js';

const RUNNER = fileURLToPath(new URL('run-programs.js', import.meta.url));

/** Gives the text that the runner looks for. */
export const SOURCE = `/** @untrusted */\nexport function source() { return globalThis.MARKER; }`;

/** An HTML sink on a line of its own, which is left open for its value and a `)`. */
export function sink(id) {
  return `\npage.insertAdjacentHTML('${id}', `;
}

/**
 * Analyses programs, each a set of files with a `main.mjs` that exports `main`, and then runs them.
 * For each it gives the ids of the sinks that were `reported`, `reached` and `marked` at run time.
 */
export async function analyseAndRun(programs, rule = 'no-untrusted-markup') {
  const folder = new Folder();
  try {
    programs.forEach((files, index) => {
      for (const [file, text] of Object.entries(files)) {
        folder.write({ [`${index}/${file}`]: text });
      }
    });
    const { findings, failures } = await analyze({ root: folder.path });
    if (failures.length > 0) throw new Error(JSON.stringify(failures));
    const output = execFileSync(process.execPath, [RUNNER, folder.path, String(programs.length)], {
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
    const ends = findings.filter((it) => it.rule === rule).map(({ trace }) => trace.at(-1));
    return JSON.parse(output).map((run, index) => ({
      ...run,
      reported: ends
        .filter(({ file }) => file.startsWith(`${index}/`))
        .map(({ file, line }) => sinkAt(folder.read(file), line)),
    }));
  } finally {
    folder.remove();
  }
}

function sinkAt(text, line) {
  const code = text.split('\n')[line - 1];
  return /page\.\w+\('([^']*)'/.exec(code)?.[1] ?? code;
}
