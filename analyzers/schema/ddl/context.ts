import type { Location } from '../../location.js';
import type { Catalogue } from '../catalogue.js';
import type { Parsed } from '../sql/parse.js';

/** Where a text of SQL comes from. */
export interface Script {
  /** Turns offsets into the text into a location. */
  locate: (start: number, end: number) => Location;
  /**
   * A `migration` runs once, so its queries are not readers. A `script` may never run, so what it
   * drops is kept.
   */
  role: 'migration' | 'script';
}

/** One statement that is being replayed. */
export interface Replay {
  catalogue: Catalogue;
  parsed: Parsed;
  script: Script;
  at: Location;
}

/** Where a node of the statement starts. */
export function locateNode({ parsed, script, at }: Replay, location: number | undefined): Location {
  const token = parsed.tokenAt(location);
  return token ? script.locate(token.start, token.end) : at;
}

/** Only Postgres folds an unquoted name to lower case. */
export function storedName({ catalogue, parsed }: Replay, name: string): string {
  return catalogue.dialect === 'postgres' ? name : (parsed.spellings.get(name) ?? name);
}
