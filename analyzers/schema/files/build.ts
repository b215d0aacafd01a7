import { posix } from 'node:path';
import { Catalogue } from '../catalogue.js';
import { replayStatement, replayText, startReplay } from '../ddl/replay.js';
import { createView } from '../ddl/views.js';
import { definePrismaModels, prismaDialectOf } from '../prisma/define.js';
import { dialectOf } from '../sql/dialect.js';
import { splitStatements } from '../sql/statements.js';
import { tokenize } from '../sql/tokenize.js';
import type { Group } from './group.js';
import { isJinja, referencesOf, renderJinja } from './jinja.js';
import type { SqlSource } from './sources.js';

const byNumber = new Intl.Collator('en', { numeric: true });

export function buildCatalogue({ homes, sources }: Group): Catalogue {
  const prisma = sources.filter((source) => source.kind === 'prisma');
  const sql = sources
    .filter((source) => source.kind === 'sql')
    .sort((a, b) => byNumber.compare(a.file, b.file));
  const dialect =
    prismaDialectOf(prisma.flatMap(({ blocks }) => blocks)) ??
    sources.filter((source) => source.kind === 'orm')[0]?.dialect ??
    dialectOf(sql.flatMap(({ scripts }) => scripts.map(({ text }) => text)));
  const catalogue = new Catalogue(homes[0] ?? '', dialect);
  const models = dbtModelsOf(sql);
  const plain = sql.filter((source) => models.get(modelName(source)) !== source);
  const replay = (phase: Phase): void => {
    const scripts = plain
      .filter((source) => phaseOf(source) === phase)
      .flatMap(({ scripts }) => scripts);
    for (const script of scripts) replayText(catalogue, script.text, script);
  };
  replay('snapshot');
  replay('migration');
  definePrismaModels(catalogue, prisma);
  const generated = sources.flatMap((source) =>
    source.kind === 'types' ? source.definitions : [],
  );
  for (const definition of generated) catalogue.define(definition);
  replay('job');
  defineDbtModels(catalogue, models);
  return catalogue;
}

type Phase = 'snapshot' | 'migration' | 'job';

/** A whole schema goes first, as migrations may start from it. */
function phaseOf({ scripts, tables }: SqlSource): Phase {
  if (scripts[0]?.role === 'migration') return 'migration';
  return tables.length > 0 ? 'snapshot' : 'job';
}

function modelName({ file }: SqlSource): string {
  return posix.basename(file, '.sql');
}

function textOf({ scripts }: SqlSource): string {
  return scripts[0]?.text ?? '';
}

function dbtModelsOf(sources: readonly SqlSource[]): Map<string, SqlSource> {
  const files = sources.filter(({ file }) => file.endsWith('.sql'));
  const templates = new Set(files.filter((source) => isJinja(textOf(source))));
  const referenced = new Set([...templates].flatMap((source) => referencesOf(textOf(source))));
  const isModel = (source: SqlSource): boolean =>
    templates.has(source) || (referenced.has(modelName(source)) && phaseOf(source) === 'job');
  return new Map(files.filter(isModel).map((source) => [modelName(source), source]));
}

/** Each model is a view that is named after its file, and is made after those it refers to. */
function defineDbtModels(catalogue: Catalogue, models: ReadonlyMap<string, SqlSource>): void {
  const sourceTables = [...models.values()].flatMap((source) =>
    referencesOf(textOf(source), 'source'),
  );
  const taken = new Set([
    ...sourceTables,
    ...[...models.keys()].filter((name) => catalogue.findTable(name)),
  ]);
  const tableOf = (name: string): string =>
    taken.has(name) && models.has(name) ? `dbt.${name}` : name;
  const started = new Set<string>();
  const define = (name: string): void => {
    const [script] = models.get(name)?.scripts ?? [];
    if (!script || started.has(name)) return;
    started.add(name);
    for (const reference of referencesOf(script.text)) define(reference);
    for (const tokens of splitStatements(
      tokenize(renderJinja(script.text, tableOf), catalogue.dialect),
    )) {
      const replay = startReplay(catalogue, tokens, script);
      const [node] = replay.parsed.nodes;
      if (node && !('SelectStmt' in node)) replayStatement(replay);
      else createView(replay, tableOf(name), node, { isLateBound: true });
    }
  };
  for (const name of models.keys()) define(name);
}
