import { locate, type Location } from '../location.js';
import type { Module, Span } from '../lower/ir.js';
import { mix, type Identified } from './identity.js';

export interface SourceFile extends Identified {
  readonly path: string;
  readonly module: Module;
}

/** A span of a source file, cheaper to make than a location. */
export interface Site extends Span, Identified {
  readonly file: SourceFile;
}

export function siteOf(file: SourceFile, { start, end }: Span): Site {
  return { id: mix(mix(file.id, start), end), file, start, end };
}

export function locationOf({ file, start, end }: Site): Location {
  return locate(file.path, file.module.lineStarts, start, end);
}

export function encloses(outer: Site, inner: Site): boolean {
  return outer.file === inner.file && outer.start <= inner.start && inner.end <= outer.end;
}
