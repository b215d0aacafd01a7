import knex from 'knex';
import { columnsOf, pickTables, TABLES } from './shop.js';

const names = Object.keys(TABLES);

export const knexSubject = {
  imports: [`import knex from 'knex';`],
  scope: { knex },
  setUp: [`const db = knex({ client: 'pg' });`],
  run: (builder) => builder,
  toSql: (builder) => builder.toSQL().toNative().sql,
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
    return `'${alias}.${this.random.pick(kind ? TABLES[table][kind] : columnsOf(table))}'`;
  }

  where(sources, depth = 0) {
    const { pick, oneOf } = this.random;
    const column = (kind?) => this.name(pick(sources), kind);
    const inner = () => this.where(sources, 1);
    const method = pick(['where', 'andWhere', 'orWhere']);
    const simple = [
      () => `.${method}(${column()}, input)`,
      () => `.${method}(${column('numbers')}, '>', input)`,
      () => `.${method}({ ${column()}: input })`,
      () => `.${method}Not(${column()}, null)`,
      () => `.${pick(['whereIn', 'orWhereNotIn'])}(${column()}, [input])`,
      () => `.${pick(['whereNull', 'orWhereNotNull'])}(${column()})`,
      () => `.${method}Between(${column('numbers')}, [1, input])`,
      () => `.${method}ILike(${column('texts')}, input)`,
      () => `.whereRaw('length(??) > ?', [${column('texts')}, input])`,
      () => `.whereRaw(':column: = :value', { column: ${column()}, value: input })`,
      () => `.where(${column()}, db.ref(${column()}))`,
    ];
    if (depth > 0) return oneOf(...simple);
    return oneOf(
      ...simple,
      () => `.${method}((group) => group${inner()}${inner()})`,
      () => `.${method}(function () { this${inner()}; this${inner()}; })`,
      () => `.whereExists(${this.subquery('db')})`,
      () => `.whereIn(${column()}, function () { ${this.subquery('this')}; })`,
      () => `.modify((builder) => { builder${inner()}; })`,
    );
  }

  subquery(start) {
    const source = ['sub', this.random.pick(names)];
    return `${start}.select(${this.name(source)}).from('${source[1]} as sub')${this.where([source], 1)}`;
  }

  selection(sources) {
    const { pick, oneOf } = this.random;
    const column = (kind?) => this.name(pick(sources), kind);
    return oneOf(
      () => '',
      () => pick(['.select()', ".select('*')", '.first()']),
      () => `.select('${pick(sources)[0]}.*')`,
      () => `.${pick(['select', 'distinct', 'first'])}(${column()}, ${column()})`,
      () => `.select([${column()}, ${column().replace(/'$/, " as renamed'")}])`,
      () => `.column({ renamed: ${column()} })`,
      () => `.pluck(${column()})`,
      () => pick([".count('* as rows')", `.count({ rows: ${column()} })`, `.max(${column()})`]),
      () => `.select(db.raw('upper(??) as loud', [${column('texts')}]))`,
      () => `.select(${this.subquery('db')}.as('scalar'))`,
    );
  }

  select() {
    const { chance, pick } = this.random;
    const { table, other, own, foreign, isJoined } = pickTables(this.random, 45);
    const sources = [['main', table], ...(isJoined ? [['side', other]] : [])];
    const [left, right] = [`'main.${own}'`, `'side.${foreign}'`];
    const on = pick([
      `${left}, ${right}`,
      `${left}, '=', ${right}`,
      `{ ${left}: ${right} }`,
      `function () { this.on(${left}, ${right}).andOnVal(${this.name(pick(sources))}, '>', input); }`,
    ]);
    return [
      pick([`db('${table} as main')`, `db({ main: '${table}' })`, `db.from('${table} as main')`]),
      isJoined ? `.${pick(['join', 'leftJoin'])}('${other} as side', ${on})` : '',
      chance(10) ? `.select(${this.name(pick(sources))}).clearSelect()` : '',
      chance(70) ? this.where(sources) : '',
      chance(30) ? this.where(sources) : '',
      chance(15)
        ? `.groupBy(${this.name(pick(sources))}).having(${this.name(pick(sources))}, '>', 1)`
        : '',
      chance(30) ? `.orderBy([{ column: ${this.name(pick(sources))}, order: 'desc' }])` : '',
      this.selection(sources),
    ].join('');
  }

  derived() {
    const { pick, oneOf, some, chance } = this.random;
    const table = pick(names);
    const columns = some(columnsOf(table));
    const inner = `select(${JSON.stringify(columns)}).from('${table}')`;
    const outer = chance(50) ? '' : `.select('derived.${pick(columns)}')`;
    return oneOf(
      () => `db.with('derived', (builder) => { builder.${inner}; }).from('derived')${outer}`,
      () => `db.from(db.${inner}.as('derived'))${outer}`,
      () => `${this.subquery('db')}.unionAll([${this.subquery('db')}])`,
    );
  }

  write() {
    const { pick, oneOf, some } = this.random;
    const table = pick(names);
    const column = () => `'${pick(columnsOf(table))}'`;
    const data = () =>
      `{ ${some(columnsOf(table))
        .map((name) => `${name}: input`)
        .join(', ')} }`;
    const filtered = () => `db('${table}')${this.where([[table, table]])}`;
    const returning = () => pick(['', ".returning('*')", `.returning([${column()}])`]);
    return oneOf(
      () => `db('${table}').insert(${data()})${returning()}`,
      () => `db.insert([${data()}], [${column()}]).into('${table}')`,
      () => `${filtered()}.update(${data()})${returning()}`,
      () => `${filtered()}.update(${column()}, input, '*')`,
      () => `${filtered()}.${pick(['increment', 'decrement'])}(${column()}, 2)`,
      () => `${filtered()}.del()${returning()}`,
    );
  }
}
