import type { Library } from '../libraries/library.js';
import type { Severity } from '../report.js';

export const CONFIG_FILE = 'trustlint.config.json';

export type RuleSetting = Severity | 'off';

export interface Config {
  /** `table.column`, by database or ORM names. */
  columns: string[];
  /** Type names. */
  proposals: string[];
  /** `module#export`, where the module is a project file or a package. */
  sources: string[];
  actions: string[];
  /** Patterns in `.gitignore` syntax. */
  ignore: string[];
  rules: Record<string, RuleSetting>;
  /** Models of private libraries. */
  libraries: Library[];
}

/** A config as a user writes it. */
export type ConfigInput = Partial<Config>;

export function emptyConfig(): Config {
  return {
    columns: [],
    proposals: [],
    sources: [],
    actions: [],
    ignore: [],
    rules: {},
    libraries: [],
  };
}
