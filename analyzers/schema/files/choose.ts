import { memoise } from '../../memoise.js';
import { isWithin } from '../../project/paths.js';
import type { Project } from '../../project/project.js';
import { best, overlap, tablesOf, wordsOf, type Group } from './group.js';

/** Says which of several databases the code of a file talks to. */
export function groupChooser(
  project: Project,
  groups: readonly Group[],
): (file: string) => Group | undefined {
  const tables = new Map(groups.map((group) => [group, tablesOf(group)]));
  const declaredIn = new Map(
    groups.flatMap((group) => group.sources.map(({ file }) => [file, group] as const)),
  );

  const enclosing = (file: string, floor: string): Group | undefined => {
    const depth = ({ homes }: Group): number =>
      Math.max(
        -1,
        ...homes
          .filter((home) => isWithin(home, file) && isWithin(floor, home))
          .map(({ length }) => length),
      );
    return best(
      groups.filter((group) => depth(group) >= 0),
      depth,
    );
  };
  const own = (file: string): Group | undefined => enclosing(file, project.packageOf(file));

  /** The databases of the packages that a package imports, nearest first. */
  const imported = memoise((folder: string): Group[] => {
    const files = new Set(
      [...project.modules.keys()].filter((file) => project.packageOf(file) === folder),
    );
    const found = new Set<Group>();
    for (const file of files) {
      const group = project.packageOf(file) === folder ? undefined : own(file);
      if (group) found.add(group);
      else for (const dependency of dependenciesOf(project, file)) files.add(dependency);
    }
    return [...found];
  });

  return (file) => {
    const declared = declaredIn.get(file);
    if (declared) return declared;
    const words = new Set(project.modules.has(file) ? wordsOf(project.textOf(file)) : []);
    const mentions = (group: Group): number => overlap(tables.get(group) ?? new Set(), words);
    const home = own(file);
    if (home && mentions(home) > 0) return home;
    const direct = dependenciesOf(project, file).flatMap((dependency) => own(dependency) ?? []);
    const reachable = [home, ...direct, ...imported(project.packageOf(file)), enclosing(file, '')];
    const candidates = reachable.filter((group) => group !== undefined);
    return best(candidates.length > 0 ? candidates : groups, mentions);
  };
}

function dependenciesOf(project: Project, file: string): string[] {
  return (project.modules.get(file)?.dependencies ?? []).flatMap((specifier) => {
    const resolution = project.resolve(file, specifier);
    if (resolution.kind === 'module') return [resolution.file];
    // A generated client is absent, but its path is in the package that has the schema.
    return resolution.kind === 'missing' ? [resolution.path] : [];
  });
}
