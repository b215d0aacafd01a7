/** A span of a file. The path is relative to the root, with `/`; lines and columns start at 1. */
export interface Location {
  file: string;
  line: number;
  column: number;
  endLine: number;
  /** Exclusive. */
  endColumn: number;
}

export interface Step extends Location {
  note: string;
}

/** Something that the analysis could not read or resolve. */
export interface Gap extends Location {
  reason: string;
}

export function lineStartsOf(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return starts;
}

/** Turns UTF-16 offsets into a location. */
export function locate(
  file: string,
  lineStarts: readonly number[],
  start: number,
  end: number,
): Location {
  const [line, column] = positionOf(lineStarts, start);
  const [endLine, endColumn] = positionOf(lineStarts, end);
  return { file, line, column, endLine, endColumn };
}

export function compareLocations(a: Location, b: Location): number {
  if (a.file !== b.file) return a.file < b.file ? -1 : 1;
  return (
    a.line - b.line || a.column - b.column || a.endLine - b.endLine || a.endColumn - b.endColumn
  );
}

export function locationKey(at: Location): string {
  return `${at.file}:${at.line}:${at.column}:${at.endLine}:${at.endColumn}`;
}

function positionOf(lineStarts: readonly number[], offset: number): [number, number] {
  let low = 0;
  let high = lineStarts.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((lineStarts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return [low + 1, offset - (lineStarts[low] ?? 0) + 1];
}
