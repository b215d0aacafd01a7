import { DummyDriver, Kysely, PostgresAdapter, PostgresQueryCompiler, sql } from 'kysely';
import { jsonArrayFrom, jsonObjectFrom } from 'kysely/helpers/postgres';
import { columnsOf, pickTables, TABLES } from './shop.js';

const names = Object.keys(TABLES);

export const kyselySubject = {
  imports: [
    `import { Kysely, sql } from 'kysely';`,
    `import { jsonArrayFrom, jsonObjectFrom } from 'kysely/helpers/postgres';`,
    `import { dialect } from 'some-dialect';`,
  ],
  scope: {
    Kysely,
    sql,
    jsonArrayFrom,
    jsonObjectFrom,
    dialect: {
      createAdapter: () => new PostgresAdapter(),
      createDriver: () => new DummyDriver(),
      createQueryCompiler: () => new PostgresQueryCompiler(),
    },
  },
  setUp: ['const db = new Kysely({ dialect });'],
  run: (builder) => `${builder}.execute()`,
  toSql: (builder) => builder.compile().sql,
  comparesFilters: () => true,
  generate: (random) => new Generator(random).query(),
};

class Generator {
  constructor(readonly random) {}

  query() {
    return this.random.oneOf(
      () => this.select(),
      () => this.select(),
      () => this.select(),
      () => this.derived(),
      () => this.write(),
    );
  }

  name([alias, table], kind?) {
    return `${alias}.${this.random.pick(kind ? TABLES[table][kind] : columnsOf(table))}`;
  }

  /** The arguments of `where`. */
  test(sources, depth = 0) {
    const { pick, oneOf } = this.random;
    const column = (kind?) => `'${this.name(pick(sources), kind)}'`;
    const inner = () => `eb(${this.comparison(sources)})`;
    if (depth > 0) return this.comparison(sources);
    return oneOf(
      () => this.comparison(sources),
      () => `(eb) => eb.${pick(['and', 'or'])}([${inner()}, ${inner()}])`,
      () => `({ eb, not }) => not(${inner()}.or(${this.comparison(sources)}))`,
      () => `(eb) => eb.and({ ${column()}: input })`,
      () => `(eb) => eb.between(${column('numbers')}, 1, input)`,
      () => `(eb) => eb(eb.fn('lower', [${column('texts')}]), '=', eb.ref(${column('texts')}))`,
      () => `(eb) => eb.exists(${this.subquery('eb')})`,
      () => `${column()}, 'in', ${this.subquery('db')}`,
      () => `sql\`length(\${sql.ref(${column('texts')})}) > \${input}\``,
    );
  }

  comparison(sources) {
    const { pick } = this.random;
    const rest = pick(["'=', input", "'>=', 3", "'is', null", "'in', [input]", "'ilike', input"]);
    return `'${this.name(pick(sources))}', ${rest}`;
  }

  subquery(creator) {
    const source = ['sub', this.random.pick(names)];
    return `${creator}.selectFrom('${source[1]} as sub').select('${this.name(source)}').where(${this.test([source], 1)})`;
  }

  selection(sources) {
    const { pick, oneOf } = this.random;
    const name = (kind?) => this.name(pick(sources), kind);
    return oneOf(
      () => '.selectAll()',
      () => `.selectAll('${pick(sources)[0]}')`,
      () => `.select('${name()}')`,
      () => `.select(['${name()}', '${name()} as renamed'])`,
      () =>
        `.select((eb) => eb.fn.${pick(['count', 'max', 'sum'])}('${name('numbers')}').as('folded'))`,
      () =>
        `.select(({ fn }) => [fn.countAll().as('rows'), fn.coalesce('${name('texts')}', '${name('texts')}').as('either')])`,
      () => `.select(sql\`upper(\${sql.ref('${name('texts')}')})\`.as('loud'))`,
      () =>
        `.select((eb) => eb.case().when(${this.comparison(sources)}).then(eb.ref('${name('texts')}')).else('none').end().as('picked'))`,
      () =>
        `.select((eb) => ${pick(['jsonArrayFrom', 'jsonObjectFrom'])}(${this.subquery('eb')}).as('nested'))`,
      () => `.select((eb) => ${this.subquery('eb')}.as('scalar'))`,
    );
  }

  select() {
    const { chance, pick } = this.random;
    const { table, other, own, foreign, isJoined } = pickTables(this.random, 45);
    const alias = chance(50) ? 'main' : table;
    const sources = [[alias, table], ...(isJoined ? [['side', other]] : [])];
    const on = chance(50)
      ? `'${alias}.${own}', 'side.${foreign}'`
      : `(join) => join.onRef('${alias}.${own}', '=', 'side.${foreign}').on(${this.comparison(sources)})`;
    return [
      `db.selectFrom('${table}${alias === table ? '' : ` as ${alias}`}')`,
      isJoined ? `.${pick(['inner', 'left'])}Join('${other} as side', ${on})` : '',
      chance(10) ? `${this.selection(sources)}.clearSelect()` : '',
      this.selection(sources),
      chance(25) ? `.$if(Boolean(input), (qb) => qb${this.selection(sources)})` : '',
      chance(70) ? `.where(${this.test(sources)})` : '',
      chance(20) ? `.$call((qb) => qb.where(${this.test(sources)}))` : '',
      chance(15)
        ? `.groupBy('${this.name(pick(sources))}').having(${this.comparison(sources)})`
        : '',
      chance(30) ? `.orderBy('${this.name(pick(sources))}', 'desc')` : '',
    ].join('');
  }

  derived() {
    const { pick, oneOf, some, chance } = this.random;
    const table = pick(names);
    const columns = some(columnsOf(table));
    const inner = `selectFrom('${table}').select(${JSON.stringify(columns)})`;
    const outer = chance(50) ? '.selectAll()' : `.select('derived.${pick(columns)}')`;
    return oneOf(
      () => `db.with('derived', (creator) => creator.${inner}).selectFrom('derived')${outer}`,
      () => `db.selectFrom((eb) => eb.${inner}.as('derived'))${outer}`,
      () => `${this.subquery('db')}.unionAll(${this.subquery('db')})`,
    );
  }

  write() {
    const { pick, oneOf, some } = this.random;
    const table = pick(names);
    const source = [table, table];
    const column = () => pick(columnsOf(table));
    const data = () =>
      `{ ${some(columnsOf(table))
        .map((name) => `${name}: input`)
        .join(', ')} }`;
    const head = oneOf(
      () => `db.insertInto('${table}').values(${data()})`,
      () => `db.insertInto('${table}').columns(['${column()}']).expression(${this.subquery('db')})`,
      () => `db.updateTable('${table}').set(${data()}).where(${this.test([source])})`,
      () => `db.updateTable('${table}').set((eb) => ({ ${column()}: eb('${column()}', '+', 1) }))`,
      () => `db.updateTable('${table}').set('${column()}', input)`,
      () => `db.deleteFrom('${table}').where(${this.test([source])})`,
    );
    return head + pick(['', '.returningAll()', `.returning(['${column()} as kept'])`]);
  }
}
