import { dirname } from 'node:path';
import { compareLocations, type Gap } from '../location.js';
import { emptyConfig } from './config.js';
import { findUp } from './disk-source.js';
import { contains, folderOf, isWithin, joinPath, pathFrom, relativePath } from './paths.js';
import type { Project, Resolution } from './project.js';
import { isRelative } from './specifiers.js';

interface Part {
  project: Project;
  prefix: string;
}

/**
 * Several checkouts as one project under the folder that holds them all, so that each sees the
 * others' schemas and labels. Each keeps its own import resolution.
 */
export function mergeProjects(first: Project, ...others: Project[]): Project {
  if (others.length === 0) return first;
  const holdsAll = (folder: string): boolean => others.every(({ root }) => contains(folder, root));
  const root = findUp(first.root, holdsAll) ?? dirname(first.root);
  const partFor = (project: Project): Part => ({
    project,
    prefix: relativePath(root, project.root),
  });
  const parts = [first, ...others].map(partFor).sort((a, b) => b.prefix.length - a.prefix.length);

  const within = <Result>(file: string, ask: (part: Part, inner: string) => Result): Result => {
    const part = parts.find(({ prefix }) => isWithin(prefix, file)) ?? partFor(first);
    return ask(part, pathFrom(part.prefix, file));
  };
  const gather = (select: (part: Part) => readonly string[]): string[] =>
    [...new Set(parts.flatMap(select))].sort();
  const files = (key: 'schemaFiles' | 'foreignFiles' | 'skippedFiles'): string[] =>
    gather(({ project, prefix }) => project[key].map((file) => joinPath(prefix, file)));
  const gaps = (key: 'gaps' | 'failures'): Gap[] =>
    parts
      .flatMap(({ project, prefix }) =>
        project[key].map((gap) => ({ ...gap, file: joinPath(prefix, gap.file) })),
      )
      .sort(compareLocations);
  const exportNames = (key: 'sources' | 'actions'): string[] =>
    gather(({ project, prefix }) =>
      project.config[key].map((name) => (isRelative(name) ? `./${joinPath(prefix, name)}` : name)),
    );
  const modules = parts.flatMap(({ project, prefix }) =>
    [...project.modules].map(([file, module]) => [joinPath(prefix, file), module] as const),
  );

  return {
    root,
    checkouts: parts.map(({ prefix }) => prefix),
    config: {
      ...emptyConfig(),
      columns: gather(({ project }) => project.config.columns),
      proposals: gather(({ project }) => project.config.proposals),
      sources: exportNames('sources'),
      actions: exportNames('actions'),
      libraries: parts.flatMap(({ project }) => project.config.libraries),
    },
    modules: new Map(modules.sort(([a], [b]) => (a < b ? -1 : 1))),
    schemaFiles: files('schemaFiles'),
    foreignFiles: files('foreignFiles'),
    skippedFiles: files('skippedFiles'),
    failures: gaps('failures'),
    gaps: gaps('gaps'),
    textOf: (file) => within(file, ({ project }, inner) => project.textOf(inner)),
    resolve: (from, specifier) =>
      isRelative(specifier)
        ? // It may lead into any checkout, as the paths of the merged config do.
          within(joinPath(folderOf(from), specifier), ({ project, prefix }, inner) =>
            prefixed(project.resolve('', `./${inner}`), prefix),
          )
        : within(from, ({ project, prefix }, inner) =>
            prefixed(project.resolve(inner, specifier), prefix),
          ),
    packageOf: (file) =>
      within(file, ({ project, prefix }, inner) => joinPath(prefix, project.packageOf(inner))),
    majorVersionOf: (file, dependency) =>
      within(file, ({ project }, inner) => project.majorVersionOf(inner, dependency)),
  };
}

function prefixed(resolution: Resolution, prefix: string): Resolution {
  if (resolution.kind === 'module') {
    return { ...resolution, file: joinPath(prefix, resolution.file) };
  }
  if (resolution.kind === 'missing') {
    return { ...resolution, path: joinPath(prefix, resolution.path) };
  }
  return resolution;
}
