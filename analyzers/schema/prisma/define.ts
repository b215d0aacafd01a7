import type { Location } from '../../location.js';
import type { Span } from '../../lower/ir.js';
import type { Catalogue } from '../catalogue.js';
import { builtInType } from '../column-types.js';
import type { ColumnDefinition, TableDefinition } from '../model.js';
import type { Dialect } from '../sql/dialect.js';
import { hasUntrustedTag } from '../trust.js';
import type { Attribute, Block, Member } from './parse.js';

export interface PrismaFile {
  blocks: Block[];
  locate: (span: Span) => Location;
}

type Attributed = Pick<Member, 'name' | 'attributes'>;

/** Adds the models of one schema, which may be spread over files. */
export function definePrismaModels(catalogue: Catalogue, files: readonly PrismaFile[]): void {
  const byName = new Map(
    files
      .flatMap(({ blocks }) => blocks)
      .filter(({ kind }) => kind !== 'datasource')
      .map((block) => [block.name, block]),
  );
  for (const { kind, name, members } of byName.values()) {
    if (kind !== 'enum') continue;
    catalogue.enums.set(name, new Map(members.map((it) => [it.name, enumValueOf(it)])));
  }
  const typeOf = ({ type }: Member): Block | undefined =>
    byName.get(type) ?? byName.get(type.slice(type.indexOf('.') + 1));
  const models = files.flatMap(({ blocks, locate }) =>
    blocks.filter(isModel).map((block) => ({
      block,
      table: catalogue.define(tableOf(block, typeOf, locate)),
    })),
  );
  const tables = new Map(models.map(({ block, table }) => [block, table]));
  for (const { block, table } of models) {
    for (const member of block.members) {
      const type = typeOf(member);
      const target = type && tables.get(type);
      if (!target) continue;
      catalogue.defineRelation(table, member.name, { table: target, isList: member.isList });
      const keys = argumentOf(member, 'relation', 'fields');
      for (const column of keys.flatMap((key) => catalogue.findColumn(table, key) ?? [])) {
        column.references = keys.length > 1 ? (column.references ?? target) : target;
      }
    }
  }
}

export function prismaDialectOf(blocks: readonly Block[]): Dialect | undefined {
  const members = blocks.flatMap(({ kind, members }) => (kind === 'datasource' ? members : []));
  const provider = members.find(({ name }) => name === 'provider')?.type;
  if (provider === undefined) return undefined;
  return provider === 'mysql' || provider === 'sqlite' ? provider : 'postgres';
}

export function isModel({ kind }: Block): boolean {
  return kind === 'model' || kind === 'view';
}

export function databaseNameOf(item: Attributed): string {
  return argumentOf(item, 'map', '')[0] ?? argumentOf(item, 'map', 'name')[0] ?? item.name;
}

function tableOf(
  block: Block,
  typeOf: (member: Member) => Block | undefined,
  locate: PrismaFile['locate'],
): TableDefinition {
  const schema = argumentOf(block, 'schema', '')[0] ?? block.namespace;
  const scalars = block.members.filter((member) => {
    const type = typeOf(member);
    return !type || !isModel(type);
  });
  const isKey = ({ name }: Attribute): boolean => name === 'id' || name === 'unique';
  return {
    name: schema ? `${schema}.${databaseNameOf(block)}` : databaseNameOf(block),
    alias: block.name,
    kind: block.kind === 'view' ? 'view' : undefined,
    language: 'prisma',
    at: locate(block),
    columns: scalars.map((member) => ({ ...columnOf(member, typeOf(member)), at: locate(member) })),
    uniqueKeys: [
      ...scalars
        .filter(({ attributes }) => attributes.some(isKey))
        .map((one) => [databaseNameOf(one)]),
      ...block.attributes.filter(isKey).map(({ args }) => args.get('') ?? args.get('fields') ?? []),
    ],
  };
}

function columnOf(member: Member, declared: Block | undefined): ColumnDefinition {
  const isComputed = member.attributes.some((one) => one.name === 'default' && one.isComputed);
  const [value] = isComputed || member.isList ? [] : argumentOf(member, 'default', '');
  const column = {
    name: databaseNameOf(member),
    alias: member.name,
    isTagged: hasUntrustedTag(member.documentation),
    defaultValue: value,
  };
  if (declared?.kind === 'enum') {
    const chosen = declared.members.find(({ name }) => name === value);
    const values = declared.members.map(enumValueOf);
    return { ...column, type: 'enum', values, defaultValue: chosen && enumValueOf(chosen) };
  }
  if (declared) return { ...column, type: 'json' };
  const isUuid = member.attributes.some(({ name }) => name === 'db.Uuid');
  return { ...column, type: isUuid ? 'uuid' : builtInType(member.type) };
}

/** Prisma 8 says `Low = "low"`. */
function enumValueOf(member: Member): string {
  return member.type || databaseNameOf(member);
}

function argumentOf({ attributes }: Attributed, attribute: string, key: string): string[] {
  return attributes.find(({ name }) => name === attribute)?.args.get(key) ?? [];
}
