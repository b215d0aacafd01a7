import type { Location } from '../../location.js';
import type { Module, Span, Type, TypeMember } from '../../lower/ir.js';
import type { ColumnDefinition, TableDefinition } from '../model.js';

/** The tables of a generated type like `{ public: { Tables: { posts: { Row: { … } } } } }`. */
export function generatedTablesOf(
  module: Module,
  locate: (span: Span) => Location,
): TableDefinition[] {
  return module.types.flatMap(({ type: database }) =>
    membersOf(database).flatMap((schema) =>
      (['Tables', 'Views'] as const).flatMap((group) =>
        membersOf(memberType(schema.type, group))
          .filter(({ type }) => memberType(type, 'Row'))
          .map((table) => ({
            name: schema.name === 'public' ? table.name : `${schema.name}.${table.name}`,
            kind: group === 'Views' ? 'view' : undefined,
            language: 'other',
            at: locate(table),
            columns: membersOf(memberType(table.type, 'Row')).map((column) => ({
              name: column.name,
              ...columnType(column.type, database),
              isTagged: column.tags?.includes('untrusted'),
              references: referenceOf(table.type, column.name),
              at: locate(column),
            })),
          })),
      ),
    ),
  );
}

function membersOf(type: Type | undefined): TypeMember[] {
  if (type?.kind === 'intersection') return type.types.flatMap(membersOf);
  return type?.kind === 'object' ? type.members : [];
}

function memberType(type: Type | undefined, name: string | number): Type | undefined {
  return membersOf(type).find((member) => member.name === name)?.type;
}

function literalsOf(type: Type | undefined): string[] {
  if (type?.kind === 'tuple') return type.items.flatMap(literalsOf);
  return type?.kind === 'literal' ? [String(type.value)] : [];
}

function referenceOf(table: Type, column: string): string | undefined {
  const relationships = memberType(table, 'Relationships');
  const key = (relationships?.kind === 'tuple' ? relationships.items : []).find((one) =>
    literalsOf(memberType(one, 'columns')).includes(column),
  );
  return literalsOf(memberType(key, 'referencedRelation'))[0];
}

function columnType(type: Type, database: Type): Pick<ColumnDefinition, 'type' | 'values'> {
  const present = (one: Type | undefined): Type[] => {
    if (one?.kind === 'union') return one.types.flatMap(present);
    return one && one.kind !== 'nullish' ? [one] : [];
  };
  // An enum is `Database['public']['Enums']['status']`.
  const resolve = (one: Type): Type | undefined =>
    one.kind === 'indexed'
      ? memberType(one.object.kind === 'named' ? database : resolve(one.object), one.key)
      : one;
  const alternatives = present(type).flatMap((one) => present(resolve(one)));
  const [first] = alternatives;
  if (first && alternatives.every(({ kind }) => kind === 'literal')) {
    return { type: 'enum', values: alternatives.flatMap(literalsOf) };
  }
  if (first?.kind === 'number' || first?.kind === 'boolean') return { type: first.kind };
  if (first?.kind === 'named' && first.path.at(-1) === 'Json') return { type: 'json' };
  return { type: first?.kind === 'string' ? 'text' : 'unknown' };
}
