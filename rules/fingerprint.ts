import type { Location } from '../analyzers/location.js';
import { hashOf } from '../analyzers/project/hash.js';
import type { Project } from '../analyzers/project/project.js';
import { CodeReader } from './code-reader.js';

/** Call the result in the order of the report: equal code in one function is told apart by rank. */
export function fingerprinter(project: Project): (rule: string, at: Location) => string {
  const code = new CodeReader(project);
  const counts = new Map<string, number>();
  return (rule, at) => {
    const identity = hashOf(rule, at.file, code.namesAround(at), code.at(at));
    const rank = counts.get(identity) ?? 0;
    counts.set(identity, rank + 1);
    return hashOf(identity, String(rank));
  };
}
