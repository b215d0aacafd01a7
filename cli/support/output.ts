import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import colours from 'picocolors';
import { repositoryPrefixOf } from '../../analyzers/project/disk-source.js';
import { joinPath, relativePath } from '../../analyzers/project/paths.js';
import type { Project } from '../../analyzers/project/project.js';
import type { View } from '../formats/format.js';
import type { Run } from './run.js';

export function viewOf(run: Run, project: Project, output: string | undefined): View {
  const prefix = repositoryPrefixOf(project.root);
  const isTerminal = output === undefined && run.stdout.isTTY === true;
  return {
    colours: colours.createColors(isTerminal && colours.isColorSupported),
    textOf: (file) => project.textOf(file),
    localPath: (file) => relativePath(run.cwd, join(project.root, file)),
    repositoryPath: (file) => joinPath(prefix, file),
  };
}

export function emit(run: Run, text: string, output: string | undefined): void {
  if (output === undefined) {
    run.stdout.write(text);
    return;
  }
  const path = resolve(run.cwd, output);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
