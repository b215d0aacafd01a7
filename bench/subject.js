import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { diskSource } from '../dist/analyzers/project/disk-source.js';
import { loadProject } from '../dist/analyzers/project/load.js';

const DEFINES_TOOL = /\b(tool|createTool|defineTool|registerTool)\(/;
const DEFAULT_TSCONFIG = { compilerOptions: { allowJs: true, jsx: 'preserve', strict: true } };

/** Copies a project into a git repository of its own, so that measuring never changes the original. */
export async function prepareSubject(folder, scratch, chosen) {
  const root = join(scratch, 'project');
  const listed = diskSource(folder).list();
  for (const file of listed) cpSync(join(folder, file), join(root, file));
  if (!listed.some((file) => file.endsWith('tsconfig.json'))) {
    writeFileSync(join(root, 'tsconfig.json'), JSON.stringify(DEFAULT_TSCONFIG));
  }
  const git = (...args) => execFileSync('git', args, { cwd: root, stdio: 'pipe' });
  const settings = ['user.name=bench', 'user.email=bench@example.com', 'commit.gpgsign=false'];
  git('init');
  git('add', '--all');
  git(...settings.flatMap((it) => ['-c', it]), 'commit', '--quiet', '--no-verify', '-m', 'Copy');

  const project = await loadProject({ root });
  const files = [...project.modules.keys()];
  if (files.length === 0) throw new Error(`${folder} has no source files.`);
  const unknown = [chosen.tool, chosen.helper].find((file) => file && !files.includes(file));
  if (unknown) throw new Error(`${unknown} is not a source file of ${folder}.`);
  const fileList = join(scratch, 'files.json');
  writeFileSync(fileList, JSON.stringify(files));

  const tool =
    chosen.tool ?? files.find((file) => DEFINES_TOOL.test(project.textOf(file))) ?? files[0];
  return {
    root,
    fileList,
    files: files.length,
    lines: [...project.modules.values()].reduce((sum, it) => sum + it.lineStarts.length, 0),
    tool,
    helper: chosen.helper ?? mostImported(project),
    whileEdited: editor(join(root, tool)),
  };
}

function mostImported(project) {
  const counts = new Map([...project.modules.keys()].map((file) => [file, 0]));
  for (const [from, { dependencies }] of project.modules) {
    for (const { file } of dependencies.map((specifier) => project.resolve(from, specifier))) {
      if (file) counts.set(file, counts.get(file) + 1);
    }
  }
  return [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0];
}

/** Each edit is new, so no cache has seen it. */
function editor(path) {
  const original = readFileSync(path, 'utf8');
  let count = 0;
  return (work) => {
    writeFileSync(path, `${original}\nconsole.log(${++count});\n`);
    try {
      return work();
    } finally {
      writeFileSync(path, original);
    }
  };
}
