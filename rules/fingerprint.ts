import { createHash } from 'node:crypto';
import { lineStartsOf, type Location } from '../analyzers/location.js';
import { memoise } from '../analyzers/memoise.js';
import type { Project } from '../analyzers/project/project.js';

/** Reads the code at a location without its layout, which a formatter may change. */
export function codeReader(project: Pick<Project, 'textOf'>): (at: Location) => string {
  const lineStartsIn = memoise((file: string) => lineStartsOf(project.textOf(file)));
  return (at) => {
    const offsetOf = (line: number, column: number): number =>
      (lineStartsIn(at.file)[line - 1] ?? 0) + column - 1;
    return project
      .textOf(at.file)
      .slice(offsetOf(at.line, at.column), offsetOf(at.endLine, at.endColumn))
      .replace(/[\s;,'"]/g, '');
  };
}

/** Call the result in the order of the report: equal code in one file is told apart by rank. */
export function fingerprinter(project: Project): (rule: string, at: Location) => string {
  const codeAt = codeReader(project);
  const counts = new Map<string, number>();
  return (rule, at) => {
    const identity = [rule, at.file, codeAt(at)].join('\0');
    const rank = counts.get(identity) ?? 0;
    counts.set(identity, rank + 1);
    return createHash('sha256').update(`${identity}\0${rank}`).digest('hex').slice(0, 32);
  };
}
