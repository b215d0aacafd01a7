import { main } from '../../cli/main.js';

/** Runs the CLI in this process. */
export async function trustlint(cwd, ...args) {
  const output = { stdout: '', stderr: '' };
  const stream = (name) => ({ write: (text) => (output[name] += text) });
  const exit = await main(args, { cwd, stdout: stream('stdout'), stderr: stream('stderr') });
  return { exit, ...output };
}

export async function reportOf(cwd, ...args) {
  const { stdout, stderr } = await trustlint(cwd, ...args, '--format', 'json');
  if (stdout === '') throw new Error(stderr);
  return JSON.parse(stdout);
}

export function brief({ findings }) {
  return findings.map(({ rule, file, line }) => `${file}:${line} ${rule}`);
}
