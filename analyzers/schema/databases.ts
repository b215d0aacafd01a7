import { compareLocations, type Gap, type Location, locationKey } from '../location.js';
import type { Project } from '../project/project.js';
import { Catalogue } from './catalogue.js';
import { liveStatements } from './ddl/live-statements.js';
import { buildCatalogue } from './files/build.js';
import { groupChooser } from './files/choose.js';
import { type Group, groupSources } from './files/group.js';
import { sourcesOf } from './files/sources.js';
import { mentionsOf } from './mentions.js';
import type { Column, Statement } from './model.js';
import { loadSqlParser } from './sql/parse.js';

/** Everything that is done with the result is synchronous. */
export async function loadDatabases(project: Project): Promise<Databases> {
  await loadSqlParser();
  return new Databases(project);
}

/** The databases of a project. There is always one, even if no schema is in sight. */
export class Databases {
  readonly all: Catalogue[];
  private readonly first: Catalogue;
  private readonly byGroup: Map<Group | undefined, Catalogue>;
  private readonly byFile = new Map<string, Catalogue>();
  private readonly groups: Group[];
  private choose: (file: string) => Group | undefined;
  private live?: { revision: number; statements: Statement[] };

  constructor(private project: Project) {
    const groups = groupSources(project, sourcesOf(project));
    this.byGroup = new Map(groups.map((group) => [group, buildCatalogue(group)]));
    const [first = new Catalogue(''), ...others] = this.byGroup.values();
    this.first = first;
    this.all = [first, ...others];
    this.groups = groups;
    this.choose = groupChooser(project, groups);
  }

  /** Takes in edits to some scripts. False when one of them now talks to another database. */
  follow(edited: Project, files: readonly string[]): boolean {
    this.project = edited;
    this.choose = groupChooser(edited, this.groups);
    return files.every((file) => {
      const chosen = this.byFile.get(file);
      this.byFile.delete(file);
      return !chosen || chosen === this.forFile(file);
    });
  }

  /** The database that code in this file talks to. */
  forFile(file: string): Catalogue {
    if (this.all.length === 1) return this.first;
    const catalogue = this.byFile.get(file) ?? this.byGroup.get(this.choose(file)) ?? this.first;
    this.byFile.set(file, catalogue);
    return catalogue;
  }

  declaresTable(name: string): boolean {
    return this.all.some((catalogue) => catalogue.findTable(name)?.isOpen === false);
  }

  isLabelled(column: Column): boolean {
    return this.all.some((catalogue) => catalogue.isLabelled(column));
  }

  /** Follows the catalogues, so read it after code has defined its tables. */
  get statements(): Statement[] {
    if (this.live?.revision !== this.revision()) {
      const statements = this.all
        .flatMap(liveStatements)
        .sort((a, b) => compareLocations(a.at, b.at));
      this.live = { revision: this.revision(), statements };
    }
    return this.live.statements;
  }

  get gaps(): Gap[] {
    const unparsed = this.all.flatMap(({ objects }) => objects.unparsed.map(({ gap }) => gap));
    const unresolved = this.statements.flatMap(({ at, query }) =>
      query.gap ? [{ ...at, reason: query.gap }] : [],
    );
    const byPlace = new Map([...unresolved, ...unparsed].map((gap) => [locationKey(gap), gap]));
    return [...byPlace.values()].sort(compareLocations);
  }

  /** Where files in other languages, and statements that would not parse, may use the column. */
  mentions(column: Column): Location[] {
    const catalogue = this.all.find((one) => one.isLive(column.table));
    return catalogue ? mentionsOf(this.project, catalogue, column) : [];
  }

  private revision(): number {
    return this.all.reduce((sum, { revision }) => sum + revision, 0);
  }
}
