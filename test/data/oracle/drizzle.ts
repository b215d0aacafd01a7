import * as orm from 'drizzle-orm';
import * as core from 'drizzle-orm/pg-core';
import { drizzle } from 'drizzle-orm/pg-proxy';
import { camel, columnsOf, LINKS, pickTables, TABLES } from './shop.js';

const ORM_NAMES =
  'and asc between count desc eq exists getTableColumns gt ilike inArray isNull max ne not notExists or relations sql sum';
const CORE_NAMES = 'alias integer pgTable text unionAll';

function declare(table) {
  const { texts, numbers } = TABLES[table];
  const columns = [
    ...numbers.map((name) => `${camel(name)}: integer('${name}')`),
    ...texts.map((name) => `${camel(name)}: text('${name}')`),
  ];
  return `const ${table} = pgTable('${table}', { ${columns.join(', ')} });`;
}

function relate(table) {
  const fields = LINKS[table].map(([other, own, foreign]) =>
    own === 'id'
      ? `${other}: many(${other})`
      : `${other}: one(${other}, { fields: [${table}.${camel(own)}], references: [${other}.${foreign}] })`,
  );
  return `const ${table}Relations = relations(${table}, ({ one, many }) => ({ ${fields.join(', ')} }));`;
}

const names = Object.keys(TABLES);

export const drizzleSubject = {
  imports: [
    `import { ${ORM_NAMES.split(' ').join(', ')} } from 'drizzle-orm';`,
    `import { ${CORE_NAMES.split(' ').join(', ')} } from 'drizzle-orm/pg-core';`,
    `import { drizzle } from 'drizzle-orm/pg-proxy';`,
  ],
  scope: Object.fromEntries([
    ...ORM_NAMES.split(' ').map((name) => [name, orm[name]]),
    ...CORE_NAMES.split(' ').map((name) => [name, core[name]]),
    ['drizzle', drizzle],
  ]),
  setUp: [
    ...names.map(declare),
    ...names.map(relate),
    `const twins = { ${names.map((name) => `${name}: alias(${name}, 'twin')`).join(', ')} };`,
    `const db = drizzle(() => {}, { schema: { ${names.flatMap((name) => [name, `${name}Relations`]).join(', ')} } });`,
  ],
  run: (builder) => builder,
  toSql: (builder) => builder.toSQL().sql,
  // The relational API joins on keys and wraps tables in subqueries, which the program never sees.
  comparesFilters: (code) => !code.startsWith('db.query'),
  generate: (random) => new Generator(random).query(),
};

class Generator {
  constructor(readonly random) {}

  query() {
    const { oneOf } = this.random;
    return oneOf(
      () => this.select(),
      () => this.select(),
      () => this.select(),
      () => this.derived(),
      () => this.write(),
      () => this.write(),
      () => this.find(),
    );
  }

  column([variable, table], kind?) {
    return `${variable}.${camel(this.random.pick(kind ? TABLES[table][kind] : columnsOf(table)))}`;
  }

  condition(sources, depth = 0) {
    const { pick, oneOf } = this.random;
    const column = (kind?) => this.column(pick(sources), kind);
    const inner = () => this.condition(sources, depth + 1);
    const table = pick(names);
    const sub = () => `from(${table}).where(${this.condition([[table, table]], 2)})`;
    const simple = [
      () => `${pick(['eq', 'ne', 'gt'])}(${column()}, input)`,
      () => `eq(${column('numbers')}, ${column('numbers')})`,
      () => `ilike(${column('texts')}, '%a%')`,
      () => `isNull(${column()})`,
      () => `between(${column('numbers')}, 1, input)`,
      () => `inArray(${column()}, [input])`,
      () => `sql\`length(\${${column('texts')}}) > \${input}\``,
    ];
    if (depth > 1) return oneOf(...simple);
    return oneOf(
      ...simple,
      () => `${pick(['and', 'or'])}(${inner()}, ${inner()})`,
      () => `and(${inner()}, input ? ${inner()} : undefined)`,
      () => `not(${inner()})`,
      () => `${pick(['exists', 'notExists'])}(db.select({ id: ${table}.id }).${sub()})`,
      () => `inArray(${column()}, db.select({ one: ${this.column([table, table])} }).${sub()})`,
    );
  }

  selection(sources) {
    const { pick, oneOf, below, chance } = this.random;
    const column = (kind?) => this.column(pick(sources), kind);
    const field = () =>
      oneOf(
        column,
        column,
        () => pick(sources)[0],
        () => `{ inner: ${column()} }`,
        () => `count(${chance(50) ? column() : ''})`,
        () => `${pick(['sum', 'max'])}(${column('numbers')})`,
        () => `sql\`upper(\${${column('texts')}})\`.as('loud')`,
        () => `sql\`length(\${${column('texts')}})\``,
      );
    const fields = Array.from({ length: 1 + below(3) }, (_, index) => `f${index}: ${field()}`);
    if (chance(10)) fields.unshift(`...getTableColumns(${sources[0][0]})`);
    return `{ ${fields.join(', ')} }`;
  }

  select() {
    const { chance, pick } = this.random;
    const { table, other, own, foreign, isJoined } = pickTables(this.random, 45);
    const joined = chance(25) ? `twins.${other}` : other;
    const sources = [[table, table], ...(isJoined ? [[joined, other]] : [])];
    const on = `eq(${table}.${camel(own)}, ${joined}.${camel(foreign)})`;
    return [
      `db.${pick(['select', 'select', 'selectDistinct'])}(${chance(70) ? this.selection(sources) : ''}).from(${table})`,
      isJoined ? `.${pick(['inner', 'left', 'full'])}Join(${joined}, ${on})` : '',
      chance(70) ? `.where(${this.condition(sources)})` : '',
      chance(15) ? `.groupBy(${this.column(pick(sources))})` : '',
      chance(30) ? `.orderBy(${pick(['asc', 'desc'])}(${this.column(pick(sources))}))` : '',
      chance(30) ? '.limit(5)' : '',
    ].join('');
  }

  derived() {
    const { pick, oneOf, some, chance } = this.random;
    const table = pick(names);
    const keys = some(columnsOf(table)).map(camel);
    const inner = `db.select({ ${keys.map((key) => `${key}: ${table}.${key}`).join(', ')} }).from(${table})`;
    const outer = `select(${chance(50) ? `{ kept: sub.${pick(keys)} }` : ''}).from(sub)`;
    const single = () => {
      const from = pick(names);
      return `db.select({ one: ${this.column([from, from], 'texts')} }).from(${from})`;
    };
    return oneOf(
      () => `((sub) => db.${outer})(${inner}.as('sub'))`,
      () => `((sub) => db.with(sub).${outer})(db.$with('sub').as(${inner}))`,
      () => `${single()}.union(${single()})`,
      () => `unionAll(${single()}, ${single()})`,
    );
  }

  write() {
    const { pick, oneOf, some, chance } = this.random;
    const table = pick(names);
    const source = [table, table];
    const data = (value) =>
      `{ ${some(columnsOf(table))
        .map((name) => `${camel(name)}: ${value()}`)
        .join(', ')} }`;
    const changes = () =>
      data(() => (chance(25) ? `sql\`\${${this.column(source)}} + 1\`` : 'input'));
    const where = () => `.where(${this.condition([source])})`;
    const head = oneOf(
      () => `db.insert(${table}).values(${data(() => 'input')})`,
      () => `db.update(${table}).set(${changes()})${where()}`,
      () => `db.delete(${table})${where()}`,
    );
    return head + pick(['', '.returning()', `.returning({ kept: ${this.column(source)} })`]);
  }

  find() {
    const table = this.random.pick(names);
    return `db.query.${table}.${this.random.pick(['findMany', 'findFirst'])}(${this.options(table, 0)})`;
  }

  options(table, depth) {
    const { some, chance, pick } = this.random;
    const flag = pick(['true', 'false']);
    const flags = some(columnsOf(table).slice(1)).map((name) => `${camel(name)}: ${flag}`);
    const [other] = pick(LINKS[table]);
    const options = [
      chance(60) && `columns: { ${flags.join(', ')} }`,
      depth === 0 &&
        chance(50) &&
        `where: (row, { eq }) => eq(${this.column(['row', table])}, input)`,
      chance(20) &&
        `extras: (row, { sql }) => ({ loud: sql\`upper(\${${this.column(['row', table], 'texts')}})\`.as('loud') })`,
      depth < 2 &&
        chance(60) &&
        `with: { ${other}: ${chance(40) ? 'true' : this.options(other, depth + 1)} }`,
    ];
    return `{ ${options.filter(Boolean).join(', ')} }`;
  }
}
