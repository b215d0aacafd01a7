import { folderOf, isWithin } from '../../project/paths.js';
import type { Project } from '../../project/project.js';
import { looseName } from '../names.js';
import type { Source } from './sources.js';

/** The sources of one database. */
export interface Group {
  /** The folders whose code uses it. The first has its schema. */
  homes: string[];
  sources: Source[];
}

const SCHEMA_FOLDER =
  /(?:^|\/)(?:db|database|migrations?|prisma|supabase|drizzle|sql|schemas?|src|lib)(?:\/.*)?$/;

/** One database for each package, except where the tables show that there are more, or fewer. */
export function groupSources(project: Project, sources: readonly Source[]): Group[] {
  const groups = [...groupBy(sources, ({ file }) => project.packageOf(file))].flatMap(
    ([folder, members]) => splitPackage(folder, members),
  );
  const schemas = groups.filter((group) => tablesOf(group).size > 0);
  const kept = mergeCopies(
    project,
    schemas.filter((group) => !isDeclaredOnly(group)),
  );
  for (const group of schemas.filter(isDeclaredOnly)) {
    const partner = kept.find((other) => describesSameTables(group, other));
    if (partner) absorb(partner, group);
    else kept.push(group);
  }
  // Jobs and views belong to the database whose tables they name.
  for (const group of groups.filter((one) => !schemas.includes(one))) {
    const words = new Set(group.sources.flatMap(({ file }) => wordsOf(project.textOf(file))));
    const owner = best(kept, (other) => overlap(tablesOf(other), words));
    if (owner) owner.sources.push(...group.sources);
    else kept.push(group);
  }
  return kept;
}

/** Repositories that are analysed together share a database, though each may hold its schema. */
function mergeCopies({ checkouts }: Project, groups: Group[]): Group[] {
  const checkoutOf = ({ homes: [home = ''] }: Group): string | undefined =>
    checkouts.find((folder) => isWithin(folder, home));
  const kept: Group[] = [];
  for (const group of groups) {
    const copy = kept.find(
      (other) => checkoutOf(other) !== checkoutOf(group) && describesSameTables(group, other),
    );
    if (copy) absorb(copy, group);
    else kept.push(group);
  }
  return kept;
}

export function wordsOf(text: string): string[] {
  return [...new Set(text.match(/\w+/g))].map(looseName);
}

export function tablesOf(
  { sources }: Pick<Group, 'sources'>,
  kinds?: Source['kind'][],
): Set<string> {
  const chosen = sources.filter(({ kind }) => kinds?.includes(kind) ?? true);
  return new Set(chosen.flatMap(({ tables }) => tables));
}

export function overlap(names: ReadonlySet<string>, others: ReadonlySet<string>): number {
  return [...names].filter((name) => others.has(name)).length;
}

/** The first of those with the highest score. */
export function best<Item>(
  items: readonly Item[],
  score: (item: Item) => number,
): Item | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(Math.max(...scores))];
}

/** Services with no manifest of their own show themselves by each creating the same table. */
function splitPackage(folder: string, sources: Source[]): Group[] {
  const ownerOf = ({ file }: Source): string => folderOf(file).replace(SCHEMA_FOLDER, '');
  const parts = [...groupBy(sources, ownerOf)].map(([home, members]) => ({
    homes: [home],
    sources: members,
  }));
  const services = parts.filter(
    ({ homes: [home = ''], sources: members }) =>
      !isWithin(home, folder) && members.some(({ file }) => SCHEMA_FOLDER.test(folderOf(file))),
  );
  const created = services.flatMap((part) => [...tablesOf(part, ['sql'])]);
  return new Set(created).size < created.length ? parts : [{ homes: [folder], sources }];
}

function isDeclaredOnly(group: Group): boolean {
  return tablesOf(group, ['sql']).size === 0;
}

/** A group that has an ORM schema already is complete, though generated types may repeat it. */
function describesSameTables(declared: Group, other: Group): boolean {
  const isOrmSchema = (group: Group): boolean => tablesOf(group, ['prisma', 'orm']).size > 0;
  if (isOrmSchema(declared) && isOrmSchema(other)) return false;
  const [ours, theirs] = [tablesOf(declared), tablesOf(other)];
  return overlap(ours, theirs) * 2 > Math.min(ours.size, theirs.size);
}

function absorb(group: Group, other: Group): void {
  group.homes.push(...other.homes);
  group.sources.push(...other.sources);
}

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const members = groups.get(keyOf(item)) ?? [];
    members.push(item);
    groups.set(keyOf(item), members);
  }
  return groups;
}
