import { lineStartsOf, locate, type Location } from '../../location.js';
import type { Module, Span } from '../../lower/ir.js';
import type { Project } from '../../project/project.js';
import type { Script } from '../ddl/context.js';
import { looseName } from '../names.js';
import { databaseNameOf, isModel, type PrismaFile } from '../prisma/define.js';
import { parsePrisma } from '../prisma/parse.js';
import type { Dialect } from '../sql/dialect.js';
import { generatedTablesOf } from './generated-types.js';
import { maskScript, maskTemplate } from './mask.js';
import type { TableDefinition } from '../model.js';

export interface SqlSource {
  kind: 'sql';
  file: string;
  tables: string[];
  scripts: (Script & { text: string })[];
}

/** A file that says something of a schema. `tables` has the loose names of those it creates. */
export type Source =
  | SqlSource
  | (PrismaFile & { kind: 'prisma'; file: string; tables: string[] })
  | { kind: 'types'; file: string; tables: string[]; definitions: TableDefinition[] }
  /** Its tables are only known once it is interpreted, so `tables` has each name that it quotes. */
  | { kind: 'orm'; file: string; tables: string[]; dialect?: Dialect };

const DOWN_FILE =
  /(?:^|[/._-])(?:down|undo|rollback)\.sql$|(?:^|\/)(?:down|revert|rollbacks?)\/|(?:^|\/)U[\d._]+__[^/]*$/i;
const MIGRATION_PATH = /(?:^|\/)[^/]*(?:migrat|drizzle)[^/]*\/|(?:^|\/)deploy\//i;
const NUMBERED_FILE = /(?:^|\/)V?\d[^/]*$/;
const CREATE_TABLE =
  /\bcreate\s+(?:\w+\s+)?table\s+(?:if\s+not\s+exists\s+)?(?:[\w"`]+\.)?["`[]?(\w+)["`\]]?\s*\(/gi;
const TABLE_BUILDER = /^(?:pg|mysql|sqlite)(?:Table|TableCreator|Schema)$|^Entity$/;

export function sourcesOf(project: Project): Source[] {
  const files = project.schemaFiles.filter((file) => !DOWN_FILE.test(file));
  return [
    ...files.map((file) => schemaSource(file, project.textOf(file))),
    ...[...project.modules].flatMap(([file, module]) => codeSources(project, file, module)),
  ];
}

function schemaSource(file: string, original: string): Source {
  const at = locator(file, original);
  if (file.endsWith('.prisma')) {
    const blocks = parsePrisma(original);
    const tables = blocks.filter(isModel).map((block) => looseName(databaseNameOf(block)));
    return { kind: 'prisma', file, tables, blocks, locate: ({ start, end }) => at(start, end) };
  }
  const text = maskScript(original);
  const changesTables = /\b(?:create|alter|drop)\s+(?:table|view)\b/i.test(text);
  const isMigration = MIGRATION_PATH.test(file) || (NUMBERED_FILE.test(file) && changesTables);
  return sqlSource(file, [{ text, locate: at, role: isMigration ? 'migration' : 'script' }]);
}

export function codeSources(project: Project, file: string, module: Module): Source[] {
  const at = (start: number, end: number): Location => locate(file, module.lineStarts, start, end);
  const sources: Source[] = [];
  const strings = module.ddlStrings.filter(
    (span) => !isInDownMigration(project, file, module, span),
  );
  if (strings.length > 0) {
    const role = MIGRATION_PATH.test(file) ? 'migration' : 'script';
    const scripts = strings.map(({ text, start, end }): SqlSource['scripts'][number] => ({
      text: maskScript(maskTemplate(text)),
      role,
      locate: (from, to) => at(Math.min(start + from, end), Math.min(start + to, end)),
    }));
    sources.push(sqlSource(file, scripts));
  }
  const definitions = generatedTablesOf(module, ({ start, end }) => at(start, end));
  if (definitions.length > 0) {
    sources.push({
      kind: 'types',
      file,
      definitions,
      tables: definitions.map(({ name }) => looseName(name)),
    });
  }
  const builder = module.imports.find(({ name }) => TABLE_BUILDER.test(name))?.name;
  if (builder) {
    const quoted = [...project.textOf(file).matchAll(/(?:\(\s*|name:\s*)['"`](\w+)['"`]/g)];
    const names = [
      ...quoted.map(([, name = '']) => name),
      ...module.classes.map(({ name }) => name),
    ];
    const dialect = (['mysql', 'sqlite'] as const).find((one) => builder.startsWith(one));
    sources.push({ kind: 'orm', file, tables: names.map(looseName), dialect });
  }
  return sources;
}

function sqlSource(file: string, scripts: SqlSource['scripts']): SqlSource {
  const created = scripts.flatMap(({ text }) => [...text.matchAll(CREATE_TABLE)]);
  return { kind: 'sql', file, scripts, tables: created.map(([, name = '']) => looseName(name)) };
}

function isInDownMigration(
  project: Project,
  file: string,
  module: Module,
  { start }: Span,
): boolean {
  const isDown = (name: string): boolean =>
    /^(?:down|rollback|undo|revert)(?![a-z])|[a-z\d](?:Down|_DOWN)$/.test(name);
  if (module.functions.some((one) => one.start <= start && start < one.end && isDown(one.name))) {
    return true;
  }
  const before = project.textOf(file).slice(Math.max(0, start - 80), start);
  return isDown(/(\w+)\s*[:=]\s*\[?\s*\w*['"`]$/.exec(before)?.[1] ?? '');
}

function locator(file: string, text: string): Script['locate'] {
  let lineStarts: number[] | undefined;
  return (start, end) => locate(file, (lineStarts ??= lineStartsOf(text)), start, end);
}
