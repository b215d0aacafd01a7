/** The schema that generated queries run on. Tables share column names, to catch mix-ups. */
export const TABLES = {
  buyers: { texts: ['name', 'notes'], numbers: ['id', 'credit_limit'] },
  orders: { texts: ['status', 'notes'], numbers: ['id', 'buyer_id', 'total'] },
  items: { texts: ['name', 'gift_message'], numbers: ['id', 'order_id', 'total'] },
};

/** For each table: a related one, and the columns of each that tie them. */
export const LINKS = {
  buyers: [['orders', 'id', 'buyer_id']],
  orders: [
    ['buyers', 'buyer_id', 'id'],
    ['items', 'id', 'order_id'],
  ],
  items: [['orders', 'order_id', 'id']],
};

export function columnsOf(table) {
  return [...TABLES[table].numbers, ...TABLES[table].texts];
}

export const ALL_COLUMNS = Object.keys(TABLES).flatMap((table) =>
  columnsOf(table).map((column) => `${table}.${column}`),
);

export const DDL = Object.entries(TABLES)
  .map(([table, { texts, numbers }]) => {
    const columns = [
      ...numbers.map((name) => `${name} int`),
      ...texts.map((name) => `${name} text`),
    ];
    return `CREATE TABLE ${table} (${columns.join(', ')});`;
  })
  .join('\n');

export function camel(name) {
  return name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());
}

/** A main table, and perhaps a related one to join. */
export function pickTables(random, joinPercent) {
  const table = random.pick(Object.keys(TABLES));
  const [other, own, foreign] = random.pick(LINKS[table]);
  return { table, other, own, foreign, isJoined: random.chance(joinPercent) };
}
