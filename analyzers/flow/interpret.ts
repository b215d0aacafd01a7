import { builtInLibraries } from '../libraries/index.js';
import type { Gap } from '../location.js';
import type { Project } from '../project/project.js';
import type { Databases } from '../schema/databases.js';
import { forgetRecent } from '../values/recent.js';
import type { SourceFile } from '../values/site.js';
import { Reviser } from './edits/reviser.js';
import type { Frame } from './effects.js';
import { Engine } from './engine.js';
import { type Columns, columnsNamed } from './program/columns.js';
import { applyConfigEntries, declaredLibraries } from './program/config-entries.js';
import { Entries } from './program/entries.js';
import { orderFiles } from './program/relevance.js';

const FIRST_STAGE_STEPS = 100_000;

export interface Interpretation {
  readonly columns: Columns;
  /** Files whose analysis was cut short. */
  readonly gaps: Gap[];
  /** Analyses more files, until the work so far has doubled. False when none is left. */
  advance(): boolean;
  /** Brings every frame up to date with the inferred columns, and gives the outermost ones. */
  settle(): Frame[];
  /** Takes in edits to the text of scripts, for `settle` to follow. Both may throw `FarReachingEdit`. */
  revise(project: Project): void;
  /** How many expressions have been evaluated. */
  readonly steps: number;
}

/** Runs the project abstractly. `watched` names columns to follow without labelling them. */
export function interpret(
  project: Project,
  databases: Databases,
  watched: readonly string[],
): Interpretation {
  const libraries = [
    ...declaredLibraries(project),
    ...project.config.libraries,
    ...builtInLibraries,
  ];
  forgetRecent();
  const engine = new Engine(project, libraries, databases);
  applyConfigEntries(engine);
  const { schemas, relevant } = orderFiles(engine);
  const entries = new Entries(engine);
  const gaps: Gap[] = [];
  const guard = (file: SourceFile, work: () => void): void => {
    try {
      work();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      const reason = 'The code in or under this file nests too deeply to analyse in full.';
      gaps.push({ file: file.path, line: 1, column: 1, endLine: 1, endColumn: 1, reason });
    }
  };

  for (const file of schemas) {
    guard(file, () => {
      entries.defineTables(file);
    });
  }
  const { columns } = engine;
  for (const name of project.config.columns) {
    for (const column of columnsNamed(databases, name, 'The config lists the column')) {
      columns.label(column);
    }
  }
  for (const name of watched) {
    for (const column of columnsNamed(databases, name, 'You asked about')) columns.watch(column);
  }
  engine.forgetQueries();
  const waiting = relevant.toReversed();
  let reviser: Reviser | undefined;
  return {
    columns,
    gaps,
    advance: () => {
      const limit = Math.max(FIRST_STAGE_STEPS, engine.memo.steps * 2);
      while (engine.memo.steps < limit) {
        const file = waiting.pop();
        if (!file) return false;
        guard(file, () => {
          entries.cover(file);
        });
      }
      return true;
    },
    settle: () => {
      if (reviser) return reviser.settle();
      engine.memo.settle();
      return entries.roots();
    },
    revise: (edited) => {
      forgetRecent();
      reviser ??= new Reviser(engine, entries, new Set(relevant));
      reviser.apply(edited);
    },
    get steps() {
      return engine.memo.steps;
    },
  };
}
