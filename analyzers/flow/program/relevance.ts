import { flatMap } from '../../collections.js';
import { MENTIONS_MODEL_API } from '../../libraries/agents/model-endpoints.js';
import { MENTIONS_OWN_TOOL } from '../../libraries/agents/own-tools.js';
import type { Role } from '../../libraries/library.js';
import { memoise } from '../../memoise.js';
import type { SourceFile } from '../../values/site.js';
import { namesAuthoriser } from '../../vocabulary/identity.js';
import type { Engine } from '../engine.js';
import { WRAPPER_CLASS } from '../operations/wrappers.js';

/** The roles from which text or a proposal starts. Code that cannot reach one has nothing to say. */
const STARTING_ROLES = new Set<Role['is']>([
  'source',
  'model',
  'tool',
  'query',
  'schema',
  'subscribe',
]);

/** What a project may write for itself: an event bus, a request to a model, and a tool. */
const OWN_STARTS = [
  /\.(?:on|once|subscribe|addListener|register|handle)\(/,
  MENTIONS_MODEL_API,
  MENTIONS_OWN_TOOL,
];

export interface FileOrder {
  /** The files that define tables. */
  schemas: SourceFile[];
  /** The files that may matter, each before those that it imports. */
  relevant: SourceFile[];
}

export function orderFiles(engine: Engine): FileOrder {
  const { modules, paths } = engine;
  const files = [...modules.files.values()];
  const rolesOf = memoise((specifier: string): Role['is'][] => {
    const roles = flatMap(paths.librariesOf(specifier), (it) => Object.values(it.members).flat());
    return [...new Set(roles.map((role) => role.is))];
  });
  const used = new Map(
    files.map((file) => [file, flatMap(modules.packagesOf(file), (it) => rolesOf(it))]),
  );

  const importers = new Map<SourceFile, SourceFile[]>(files.map((file) => [file, []]));
  for (const file of files) {
    for (const target of modules.dependenciesOf(file)) importers.get(target)?.push(file);
  }
  const relevant = new Set<SourceFile>();
  const admit = (start: SourceFile): void => {
    const pending = [start];
    for (let file = pending.pop(); file; file = pending.pop()) {
      if (!relevant.has(file)) pending.push(...(importers.get(file) ?? []));
      relevant.add(file);
    }
  };
  for (const file of files) if (used.get(file)?.some((it) => STARTING_ROLES.has(it))) admit(file);
  for (const file of files) if (!relevant.has(file) && declaresSomething(engine, file)) admit(file);

  return {
    schemas: files.filter(
      (file) =>
        isMigration(file) || (used.get(file)?.includes('schema') && definesTables(engine, file)),
    ),
    relevant: importersFirst(
      [...relevant].sort((a, b) => (a.path < b.path ? -1 : 1)),
      importers,
    ),
  };
}

function declaresSomething(
  { declarations, project, paths }: Engine,
  { module, path }: SourceFile,
): boolean {
  const isNamed = (name: string): boolean =>
    name === WRAPPER_CLASS || declarations.isProposalType(name);
  return (
    module.tags.length > 0 ||
    module.dependencies.includes('trustlint/untrusted') ||
    module.types.some(({ name }) => isNamed(name)) ||
    module.imports.some(({ name }) => isNamed(name)) ||
    module.functions.some((def) => namesAuthoriser(def.name) || declarations.listed.has(def)) ||
    module.classes.some(({ name }) => namesAuthoriser(name)) ||
    namesAuthoriser(path) ||
    [...OWN_STARTS, ...paths.mentions].some((pattern) => pattern.test(project.textOf(path)))
  );
}

function importersFirst(
  files: SourceFile[],
  importers: Map<SourceFile, SourceFile[]>,
): SourceFile[] {
  const order: SourceFile[] = [];
  const entered = new Set<SourceFile>();
  const pending = files.toReversed().map((file) => ({ file, isDone: false }));
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { file, isDone } = next;
    if (isDone) order.push(file);
    if (isDone || entered.has(file)) continue;
    entered.add(file);
    pending.push({ file, isDone: true });
    for (const importer of importers.get(file) ?? []) {
      pending.push({ file: importer, isDone: false });
    }
  }
  return order;
}

export function isMigration({ path, module }: SourceFile): boolean {
  return /migrat/i.test(path) && module.functions.some(({ name }) => name === 'up');
}

/** Most files that import an ORM only query it, and must wait until every table is known. */
function definesTables({ project }: Engine, { path }: SourceFile): boolean {
  return /(?:table|view|entity|schema|relations|define|model)\w*(?:<.*>)?\(/i.test(
    project.textOf(path),
  );
}
