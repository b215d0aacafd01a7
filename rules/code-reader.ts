import { lineStartsOf, type Location } from '../analyzers/location.js';
import type { FunctionDef, Span } from '../analyzers/lower/ir.js';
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
    const functions = this.functionsAround(location).map(({ name }) => name);
    return [this.variableAround(location), ...functions].join('.');
  }

  /** Every tool's handler may be called `execute`; the top-level variable tells them apart. */
  private variableAround(location: Location): string {
    const [top] = this.project.modules.get(location.file)?.functions ?? [];
    const statement = top?.body.find(this.holds(location));
    if (statement?.kind !== 'declare' || statement.target.kind !== 'local') return '';
    return top?.slots[statement.target.slot] ?? '';
  }

  /** Outermost first. */
  private functionsAround(location: Location): FunctionDef[] {
    const [, ...functions] = this.project.modules.get(location.file)?.functions ?? [];
    return functions.filter(this.holds(location)).sort((a, b) => a.start - b.start);
  }

  private holds({ file, line, column }: Location): (span: Span) => boolean {
    const offset = this.offsetOf(file, line, column);
    return ({ start, end }) => start <= offset && offset < end;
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
