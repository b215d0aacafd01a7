const COLUMN_NAMES = ['body', 'title', 'remark', 'note', '"fromName"', '"order"', 'résumé'];

/** Always true. Without it the planner may drop an unused subquery before it checks privileges. */
const KEPT = 'random() < 2';

/**
 * Writes migrations and queries that Postgres accepts. Every relation has a number `id` and some
 * text columns, and every table has one row with the same `id`. Filters are true whatever the text
 * is, so a column's marker is in the result exactly when the query returns its text.
 */
export class SqlGenerator {
  tables = [];
  views = [];
  functions = [];
  #names = 0;

  constructor(random) {
    this.random = random;
  }

  migrations() {
    const { below, oneOf } = this.random;
    const created = Array.from({ length: 3 }, () => this.#createTable());
    const changes = Array.from({ length: 4 + below(5) }, () =>
      oneOf(
        () => this.#createView(),
        () => this.#createView(),
        () => this.#addColumn(),
        () => this.#renameColumn(),
        () => this.#renameTable(),
      ),
    );
    // A function's body is text that no rename follows, so it comes last.
    return [...created, ...changes, this.#createFunction()];
  }

  query() {
    return this.random.chance(15) ? this.#write() : this.#statement(2).sql;
  }

  #fresh(prefix) {
    return `${prefix}${++this.#names}`;
  }

  #createTable() {
    const { chance, some } = this.random;
    const name = this.#fresh(chance(25) ? 'shop.t' : 't');
    const table = { name, texts: some(COLUMN_NAMES).slice(0, 4) };
    this.tables.push(table);
    return `CREATE TABLE ${name} (id int, ${table.texts.map((text) => `${text} text`).join(', ')})`;
  }

  #addColumn() {
    const table = this.random.pick(this.tables);
    const name = COLUMN_NAMES.find((one) => !table.texts.includes(one)) ?? this.#fresh('c');
    table.texts = [...table.texts, name];
    return `ALTER TABLE ${table.name} ADD COLUMN ${name} text`;
  }

  #renameColumn() {
    const table = this.random.pick(this.tables);
    const [from, to] = [this.random.pick(table.texts), this.#fresh('c')];
    table.texts = table.texts.map((text) => (text === from ? to : text));
    return `ALTER TABLE ${table.name} RENAME COLUMN ${from} TO ${to}`;
  }

  #renameTable() {
    const table = this.random.pick(this.tables);
    const [from, to] = [table.name, this.#fresh('t')];
    table.name = from.replace(/\w+$/, to);
    return `ALTER TABLE ${from} RENAME TO ${to}`;
  }

  #createView() {
    const { sql, texts } = this.#relation(1, this.#everything());
    const name = this.#fresh('v');
    this.views.push({ name, texts });
    return `CREATE VIEW ${name} WITH (security_invoker = true) AS ${sql}`;
  }

  #createFunction() {
    const { name: table, texts } = this.random.pick(this.tables);
    const name = this.#fresh('f');
    const text = this.random.pick(texts);
    const select = `SELECT s.id, s.${text} || suffix FROM ${table} s WHERE ${this.#filter([{ alias: 's', texts }], 0)}`;
    const body = this.random.pick([
      `LANGUAGE sql AS $$ ${select} $$`,
      `LANGUAGE plpgsql AS $$ BEGIN RETURN QUERY ${select}; END $$`,
      `LANGUAGE plpgsql AS $$ DECLARE r record; BEGIN FOR r IN SELECT s.id, s.${text} AS x FROM ${table} s LOOP
         id := r.id; IF r.id > 0 THEN result := r.x || suffix; END IF; RETURN NEXT; END LOOP; END $$`,
    ]);
    this.functions.push({ name: `${name}('!')`, texts: ['result'] });
    return `CREATE FUNCTION ${name}(suffix text) RETURNS TABLE (id int, result text) ${body}`;
  }

  #everything() {
    return [...this.tables, ...this.views, ...this.functions];
  }

  #source(depth, relations, before) {
    const alias = this.#fresh('a');
    const { chance, pick } = this.random;
    if (depth > 0 && chance(30)) {
      const isLateral = before.length > 0 && chance(50);
      const { sql, texts } = this.#relation(depth - 1, relations, isLateral ? before : []);
      return { alias, texts, sql: `${isLateral ? 'LATERAL ' : ''}(${sql}) ${alias}` };
    }
    const { name, texts } = pick(relations);
    if (!chance(10)) return { alias, texts, sql: `${name} ${alias}` };
    const renamed = [this.#fresh('r'), ...texts.slice(1)];
    return { alias, texts: renamed, sql: `${name} AS ${alias} (id, ${renamed[0]})` };
  }

  #from(depth, relations) {
    const { below, pick, oneOf } = this.random;
    const sources = [this.#source(depth, relations, [])];
    let sql = sources[0].sql;
    for (let joins = below(3); joins > 0; joins--) {
      const next = this.#source(depth, relations, [...sources]);
      const kind = pick(['JOIN', 'LEFT JOIN']);
      const on = `${kind} ${next.sql} ON ${next.alias}.id = ${sources[0].alias}.id`;
      sql += oneOf(
        () => ` ${on}`,
        () => ` ${on} AND ${this.#filter([...sources, next], 0)}`,
        () =>
          sources.length === 1 ? ` ${kind} ${next.sql} USING (id)` : ` CROSS JOIN ${next.sql}`,
      );
      sources.push(next);
    }
    return { sources, sql };
  }

  #column(sources) {
    const { alias, texts } = this.random.pick(sources);
    const name = this.random.pick(texts);
    const isUnique = sources.filter((one) => one.texts.includes(name)).length === 1;
    return isUnique && !sources.isCorrelated && this.random.chance(40) ? name : `${alias}.${name}`;
  }

  #subquery(sources, select) {
    const { name, texts } = this.random.pick(this.tables);
    const inner = { alias: this.#fresh('a'), texts };
    const both = Object.assign([inner, ...sources], { isCorrelated: true });
    const where = `${inner.alias}.id = ${sources[0].alias}.id AND ${this.#filter(both, 0)}`;
    return `(SELECT ${select(inner)} FROM ${name} ${inner.alias} WHERE ${where} AND ${KEPT})`;
  }

  #filter(sources, depth) {
    const column = () => this.#column(sources);
    const simple = [
      () => `${column()} IS NOT NULL`,
      () => `${column()} <> 'x'`,
      () => `length(${column()}) > 0`,
      () => `${column()} NOT IN ('x', 'y')`,
      () => `NOT (${column()} LIKE 'x%')`,
      () => `${sources[0].alias}.id BETWEEN 0 AND 9`,
      () => `${column()} IS DISTINCT FROM ${column()} || 'x'`,
    ];
    const nested = [
      () => `(${this.#filter(sources, depth - 1)} OR ${this.#filter(sources, depth - 1)})`,
      () => `EXISTS ${this.#subquery(sources, () => this.random.pick(['1', '*']))}`,
      () =>
        `${column()} || 'x' NOT IN ${this.#subquery(sources, (inner) => this.#column([inner]))}`,
    ];
    return this.random.oneOf(...simple, ...(depth > 0 ? nested : []));
  }

  #text(sources, depth) {
    const { oneOf, pick, chance } = this.random;
    const column = () => this.#column(sources);
    if (depth === 0 || chance(35)) return column();
    const inner = () => this.#text(sources, depth - 1);
    const { alias, texts } = pick(sources);
    const key = `'${pick(texts).replaceAll('"', '')}'`;
    return oneOf(
      () => `(${inner()} || ' ' || ${inner()})`,
      () => `lower(${inner()})`,
      () => `coalesce(${inner()}, 'none')`,
      () => `concat_ws(' ', ${inner()}, ${inner()})`,
      () => `left(${inner()}, 90000 + length(${column()}))`,
      () => `nullif(${inner()}, ${column()} || 'x')`,
      () => `CASE WHEN ${this.#filter(sources, 0)} THEN ${inner()} ELSE 'none' END`,
      () => `md5(${inner()})`,
      () => `length(${inner()})::text`,
      () => `(${column()} = 'x')::text`,
      () => `(ARRAY[${inner()}])[1]`,
      () => `first_value(${column()}) OVER (PARTITION BY ${column()} ORDER BY ${column()})`,
      () => `(to_jsonb(${alias}) ->> ${key})`,
      () => `(to_jsonb(${alias}) - ${key})::text`,
      () => `row_to_json(${alias}.*)::text`,
      () => `${alias}::text`,
      () => `(json_build_object('kept', ${inner()}, 'left', ${column()}) ->> 'kept')`,
      () => this.#subquery(sources, (one) => `string_agg(${this.#column([one])}, ',')`),
      () => this.#subquery(sources, (one) => `json_agg(${one.alias})::text`),
      () => this.#subquery(sources, (one) => `count(${this.#column([one])})::text`),
    );
  }

  /** A query whose columns are `id` and `texts`. */
  #relation(depth, relations, outer = [], width = 1 + this.random.below(3)) {
    const { chance, pick } = this.random;
    const from = this.#from(depth, relations);
    const sources = Object.assign([...from.sources, ...outer], { isCorrelated: outer.length > 0 });
    const [first] = sources;
    const where = chance(60) ? ` WHERE ${this.#filter(sources, 1)}` : '';
    if (chance(25)) {
      return { sql: `SELECT ${first.alias}.* FROM ${from.sql}${where}`, texts: first.texts };
    }
    const texts = Array.from({ length: width }, () => this.#fresh('x'));
    const select = (make) =>
      `SELECT ${first.alias}.id, ${texts.map((name) => `${make()} AS ${name}`).join(', ')} FROM ${from.sql}${where}`;
    if (chance(15)) {
      const aggregate = () => `${pick(['max', 'min'])}(${this.#column(from.sources)})`;
      const having = `HAVING count(${this.#column(from.sources)}) > 0`;
      return { sql: `${select(aggregate)} GROUP BY ${first.alias}.id, ${KEPT} ${having}`, texts };
    }
    const order = chance(25) ? ` ORDER BY ${pick([texts[0], this.#column(sources)])} LIMIT 50` : '';
    return { sql: select(() => this.#text(sources, 2)) + order, texts };
  }

  #statement(depth, relations = this.#everything()) {
    const { oneOf, pick } = this.random;
    const relation = () => this.#relation(depth - 1, relations);
    return oneOf(
      () => this.#relation(depth, relations),
      () => this.#relation(depth, relations),
      () => ({ sql: `SELECT * FROM (${relation().sql}) a JOIN (${relation().sql}) b USING (id)` }),
      () => {
        const { sql, texts } = relation();
        // A common table may take the name of a real one.
        const name = pick([
          this.#fresh('w'),
          ...this.tables.map((one) => one.name).filter((one) => !one.includes('.')),
        ]);
        const isShadowed = (one) => one.name === name;
        const tables = this.tables;
        this.tables = tables.map((one) => (isShadowed(one) ? { name, texts } : one));
        const others = relations.filter((one) => !isShadowed(one));
        const body = this.#relation(0, others).sql;
        const text = this.#text(Object.assign([{ alias: 'w', texts }], { isCorrelated: true }), 1);
        this.tables = tables;
        return { sql: `WITH ${name} AS (${sql}) SELECT ${text}, b.* FROM ${name} w, (${body}) b` };
      },
      () => {
        const side = () => {
          const { sql, texts } = relation();
          return `SELECT ${pick(texts)} AS one, ${pick(texts)} AS two FROM (${sql}) s`;
        };
        const operator = pick(['UNION', 'UNION ALL']);
        return {
          sql: `SELECT ${pick(['one', 'two', '*'])} FROM (${side()} ${operator} ${side()}) u`,
        };
      },
      () => {
        const { name, texts } = pick(relations);
        const seed = `SELECT 1, ${pick(texts)}, ${pick(texts)}, 'x' FROM ${name}`;
        const step = 'SELECT n + 1, c, a, b FROM r WHERE n < 4';
        return {
          sql: `WITH RECURSIVE r (n, a, b, c) AS (${seed} UNION ALL ${step}) SELECT c FROM r`,
        };
      },
      () => {
        const { name, texts } = pick(relations);
        return {
          sql: `SELECT u.part FROM ${name} s, unnest(ARRAY[s.${pick(texts)}]) WITH ORDINALITY u (part, n)`,
        };
      },
    );
  }

  #write() {
    const { oneOf, pick } = this.random;
    const { name, texts } = pick(this.tables);
    const sources = [{ alias: 'target', texts }];
    const column = pick(texts);
    const tail = `WHERE ${this.#filter(sources, 1)} RETURNING ${pick(['*', 'id', pick(texts), 'to_jsonb(target)'])}`;
    return oneOf(
      () =>
        `UPDATE ${name} AS target SET ${column} = ${column} || ${this.#column(sources)} ${tail}`,
      () => `DELETE FROM ${name} AS target ${tail}`,
      () => {
        const source = this.#relation(0, this.#everything());
        return `INSERT INTO ${name} (id, ${column}) SELECT id, ${pick(source.texts)} FROM (${source.sql}) s RETURNING id`;
      },
    );
  }
}
