import type { Gap, Location } from '../location.js';
import type { Project } from '../project/project.js';
import { Catalogue } from './catalogue.js';
import type { Column, Statement } from './model.js';

export interface Databases {
  readonly all: Catalogue[];
  /** The database that code in this file talks to. */
  forFile(file: string): Catalogue;
  /** Follows the catalogues, so read it after code has defined its tables. */
  readonly statements: Statement[];
  /** Where files in other languages, and statements that would not parse, may use the column. */
  mentions(column: Column): Location[];
  readonly gaps: Gap[];
}

export function loadDatabases(project: Project): Promise<Databases> {
  const catalogue = new Catalogue(project.packageOf(''));
  return Promise.resolve({
    all: [catalogue],
    forFile: () => catalogue,
    statements: [],
    mentions: () => [],
    gaps: [],
  });
}
