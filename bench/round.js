import { existsSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { memoise } from '../dist/analyzers/memoise.js';
import { generateProject } from './generate.js';
import { measure, median } from './measure.js';

const BIN = '../dist/cli/bin.js';
const LARGE_HEAP = { NODE_OPTIONS: '--max-old-space-size=12288' };
const SIZES = { lines: 250_000, tools: 100, migrations: 200 };

/** One turn of the measurements. Each is taken when a row first asks for it, and only once. */
export function startRound(scratch, subject, options) {
  const emptyCache = () => mkdtempSync(join(scratch, 'cache-'));
  const trustlint = (root, cache, ...args) =>
    measure(scratch, BIN, [...args, '--root', root, '--cache-dir', cache]);
  const lintAll = (config, env) =>
    measure(scratch, 'programs/lint-all.js', [config, subject.root, subject.fileList], env);

  const editor = (config, edits, env) => {
    const args = [config, subject.root, String(edits), subject.tool, subject.helper];
    const { stdout, memory } = measure(scratch, 'programs/editor.js', args, env);
    const { first, relints } = JSON.parse(stdout);
    const relint = (file) => ({
      wall: median(relints[file].map(({ wall }) => wall)),
      cpu: median(relints[file].map(({ cpu }) => cpu)),
    });
    return { first, relint, memory };
  };
  // The plugin has no option for its cache, so this moves the system's default folder.
  const editorCache = emptyCache();
  const editorEnv = { XDG_CACHE_HOME: editorCache, LOCALAPPDATA: editorCache, HOME: editorCache };

  const cache = emptyCache();
  const round = {
    eslint: once(() => lintAll('trivial')),
    typedEslint: once(() => lintAll('typed', LARGE_HEAP)),
    cold: once(() => trustlint(subject.root, cache, 'check')),
    warm: once(() => {
      round.cold();
      return subject.whileEdited(() => trustlint(subject.root, cache, 'check'));
    }),
    since: once(() =>
      subject.whileEdited(() => trustlint(subject.root, emptyCache(), 'check', '--since', 'HEAD')),
    ),
    command: (name) => trustlint(subject.root, emptyCache(), name),
    typedEditor: once(() => editor('typed', options.edits, LARGE_HEAP)),
    coldEditor: once(() => editor('trustlint', options.edits, editorEnv)),
    warmEditor: once(() => {
      round.coldEditor();
      return editor('trustlint', 0, editorEnv);
    }),
    /** `grown` is the size that is ten times as large, if any. */
    generated: memoise((grown) => {
      const root = join(scratch, `generated-${grown ?? 'base'}`);
      if (!existsSync(root)) generateProject(root, sizesFor(grown, options.scale));
      return trustlint(root, emptyCache(), 'check');
    }),
  };
  return round;
}

function sizesFor(grown, scale) {
  return Object.fromEntries(
    Object.entries(SIZES).map(([name, size]) => [
      name,
      Math.max(2, Math.round(size * scale)) * (name === grown ? 10 : 1),
    ]),
  );
}

function once(take) {
  const remembered = memoise(take);
  return () => remembered();
}
