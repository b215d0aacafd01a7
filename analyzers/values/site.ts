import { distinct } from '../collections.js';
import { locate, type Location } from '../location.js';
import type { Module, Span } from '../lower/ir.js';
import type { Identified } from './identity.js';

export interface SourceFile extends Identified {
  readonly path: string;
  readonly module: Module;
}

/** A span of a source file, cheaper to make than a location. */
export interface Site extends Span, Identified {
  readonly file: SourceFile;
}

/** No file has more characters, so the spans of one have different ids with no need to hash them. */
const MAX_OFFSET = 2 ** 21;

export function siteOf(file: SourceFile, { start, end }: Span): Site {
  return { id: file.id + start * MAX_OFFSET + end, file, start, end };
}

export function locationOf({ file, start, end }: Site): Location {
  return locate(file.path, file.module.lineStarts, start, end);
}

export function encloses(outer: Site, inner: Site): boolean {
  return outer.file === inner.file && outer.start <= inner.start && inner.end <= outer.end;
}

export function compareSites(a: Site, b: Site): number {
  if (a.file !== b.file) return a.file.path < b.file.path ? -1 : 1;
  return a.start - b.start || a.end - b.end;
}

export function distinctSites(sites: Iterable<Site>): Site[] {
  return distinct(sites, ({ id }) => id);
}
