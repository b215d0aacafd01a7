import { describe, expect, test } from 'vitest';
import { datamodelOf } from './prisma-oracle.js';
import { randomFrom } from './random.js';
import { databasesOf } from './support.js';

const SCALARS = {
  String: 'text',
  Int: 'number',
  Boolean: 'boolean',
  DateTime: 'date',
  Json: 'json',
  Level: 'enum',
};
const DEFAULTS = {
  String: ['"a // b"', '"}"', 'cuid()'],
  Int: ['-1', 'autoincrement()'],
  Level: ['LOW'],
};

function generateSchema({ chance, pick, below }) {
  const comment = () => pick(['', '', ' // @untrusted', ' /// @untrusted', ' /// model X {']);
  const field = (name) => {
    const type = pick(Object.keys(SCALARS));
    const attributes = [
      chance(40) && DEFAULTS[type] && `@default(${pick(DEFAULTS[type])})`,
      chance(40) && `@map(${pick(['', 'name: '])}"${name}_é")`,
      chance(20) && '@unique',
    ].filter(Boolean);
    const above = pick(['', '', '  /// @untrusted\n', '  /// one\n  /// two\n', '  // plain\n']);
    return `${above}  ${name}${pick([' ', '\t'])}${type}${pick(['', '?'])} ${attributes.join(' ')}${comment()}`;
  };
  const model = (name, relation) =>
    [
      `/// @untrusted\nmodel ${name} {`,
      '  id Int @id',
      ...['model', 'enum', 'fromName', 'type'].slice(below(4)).map(field),
      relation,
      chance(50) ? `  @@map("${name.toLowerCase()}s")` : '',
      '}',
    ].join('\n');
  return {
    'prisma/a.prisma': `datasource db {\n  provider = "postgresql"\n}\n${model('User', '  posts Post[]')}`,
    'prisma/b.prisma': `enum Level {\n  LOW @map("low")\n  HIGH\n}\n${model(
      'Post',
      '  userId Int\n  user User @relation(fields: [userId], references: [id], onDelete: Cascade)\n  @@unique([id(sort: Desc), userId], name: "pair")',
    )}`,
  };
}

test.each(Array.from({ length: 30 }, (_, seed) => seed))(
  "agrees with Prisma's own parser, seed %i",
  async (seed) => {
    const files = generateSchema(randomFrom(seed));
    const [catalogue] = (await databasesOf(files)).all;
    for (const model of datamodelOf(files).models) {
      const table = catalogue.findTable(model.name);
      const scalars = model.fields.filter(({ kind }) => kind !== 'object');
      expect(table.name).toBe(model.dbName ?? model.name);
      expect(
        table.columns.map(({ name, type, isTagged, defaultValue }) => ({
          name,
          type,
          isTagged,
          defaultValue,
        })),
      ).toEqual(
        scalars.map((field) => ({
          name: field.dbName ?? field.name,
          type: SCALARS[field.type],
          isTagged: field.documentation?.includes('@untrusted') ?? false,
          defaultValue: /string|number/.test(typeof field.default)
            ? String(field.default).replace('LOW', 'low')
            : undefined,
        })),
      );
      const keys = [
        ...scalars.filter((one) => one.isId || one.isUnique).map(({ name }) => [name]),
        ...model.uniqueFields,
      ];
      expect(table.uniqueKeys).toEqual(
        keys.map((key) => key.map((name) => catalogue.findColumn(table, name))),
      );
      for (const { name, type, isList, relationFromFields } of model.fields.filter(
        (one) => one.kind === 'object',
      )) {
        expect(catalogue.relation(table, name)).toEqual({
          table: catalogue.findTable(type),
          isList,
        });
        for (const key of relationFromFields) {
          expect(catalogue.findColumn(table, key).references).toBe(catalogue.findTable(type));
        }
      }
    }
  },
);

describe('what that parser refuses', () => {
  const columnsOf = async (schema) => {
    const [catalogue] = (await databasesOf({ 'schema.prisma': schema })).all;
    return catalogue
      .tables()
      .flatMap((table) => table.columns.map(({ name }) => `${table.name}.${name}`));
  };

  test('a datasource with a url, and namespaces', async () => {
    const schema = `// use prisma-8
      datasource db {\n url = env("URL")\n}
      namespace shop {\n model Order {\n id Int\n }\n model Line {\n id Int\n }\n}
      model User { id Int }`;
    expect(await columnsOf(schema)).toEqual(['shop.Order.id', 'shop.Line.id', 'User.id']);
  });

  test('half-typed lines cost no others', async () => {
    const schema = 'model A {\n a String @default("x\n b Int\nmodel B {\n c Int\n}';
    expect(await columnsOf(schema)).toEqual(['A.a', 'A.b', 'B.c']);
  });
});
