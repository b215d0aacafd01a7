import { lineStartsOf, type Location } from '../analyzers/location.js';
import type { FunctionDef } from '../analyzers/lower/ir.js';
import { memoise } from '../analyzers/memoise.js';
import type { Project } from '../analyzers/project/project.js';

/** Reads the code at and around a location, without the layout that a formatter may change. */
export class CodeReader {
  private readonly lineStartsIn = memoise((file: string) =>
    lineStartsOf(this.project.textOf(file)),
  );

  constructor(private readonly project: Project) {}

  at(location: Location): string {
    const { file, line, column, endLine, endColumn } = location;
    return this.between(
      file,
      this.offsetOf(file, line, column),
      this.offsetOf(file, endLine, endColumn),
    );
  }

  /** The innermost function that holds the location, or else its lines. */
  around(location: Location): string {
    const holder = this.functionsAround(location).at(-1);
    if (holder) return this.between(location.file, holder.start, holder.end);
    return this.at({ ...location, column: 1, endLine: location.endLine + 1, endColumn: 1 });
  }

  namesAround(location: Location): string {
    return this.functionsAround(location)
      .map(({ name }) => name)
      .join('.');
  }

  /** Outermost first. */
  private functionsAround({ file, line, column }: Location): FunctionDef[] {
    const offset = this.offsetOf(file, line, column);
    return (this.project.modules.get(file)?.functions ?? [])
      .filter(({ parent, start, end }) => parent >= 0 && start <= offset && offset < end)
      .sort((a, b) => a.start - b.start);
  }

  private offsetOf(file: string, line: number, column: number): number {
    return (this.lineStartsIn(file)[line - 1] ?? Infinity) + column - 1;
  }

  private between(file: string, start: number, end: number): string {
    return this.project
      .textOf(file)
      .slice(start, end)
      .replace(/[\s;,'"]/g, '');
  }
}
