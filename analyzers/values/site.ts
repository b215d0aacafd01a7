import { distinct } from '../collections.js';
import { locate, type Location } from '../location.js';
import type { Module, Span } from '../lower/ir.js';
import type { Identified } from './identity.js';

export interface SourceFile extends Identified {
  readonly path: string;
  module: Module;
  /** Set once the file has been edited. Until then, a character's name is its offset. */
  characters?: Characters;
}

/** Each character keeps a number for a name, wherever edits move it. */
export interface Characters {
  /** By offset. */
  readonly names: Int32Array;
  /** By name. A character that was deleted lies where it was cut out. */
  readonly offsets: Int32Array;
}

/** No file has more characters, so the spans of one have different ids with no need to hash them. */
export const MAX_CHARACTERS = 2 ** 21;

/** A span of a source file, cheaper to make than a location. It moves with the text around it. */
export class Site implements Span, Identified {
  constructor(
    readonly file: SourceFile,
    private readonly first: number,
    private readonly last: number,
    readonly id = file.id + first * MAX_CHARACTERS + last + 1,
  ) {}

  get start(): number {
    return this.file.characters?.offsets[this.first] ?? this.first;
  }

  get end(): number {
    return (this.file.characters?.offsets[this.last] ?? this.last) + 1;
  }

  /** The same span, for a value that must not differ by where it is made. */
  get anonymous(): Site {
    return new Site(this.file, this.first, this.last, 0);
  }
}

export function siteOf(file: SourceFile, { start, end }: Span): Site {
  const names = file.characters?.names;
  return new Site(file, names?.[start] ?? start, names?.[end - 1] ?? end - 1);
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
