import initSqlJs from 'sql.js';
import { describe, expect, test } from 'vitest';
import {
  carriedBy,
  databasesOf,
  nameOf,
  printConditions,
  printWrites,
  queryOf,
  readsOf,
} from './support.js';

describe('MySQL', () => {
  const SCHEMA = `
    /*!40101 SET NAMES utf8mb4 */;
    # It's a comment.
    CREATE TABLE \`reviews\` (
      \`id\` int(11) unsigned NOT NULL AUTO_INCREMENT,
      shopId int, stars tinyint DEFAULT '3',
      \`text\` longtext CHARACTER SET utf8mb4 COMMENT 'the shopper\\'s, @untrusted',
      state ENUM('new', 'seen') DEFAULT "new",
      changed datetime ON UPDATE CURRENT_TIMESTAMP,
      PRIMARY KEY (\`id\`), UNIQUE KEY once (shopId, \`text\`(20)), KEY by_stars (stars), FULLTEXT KEY words (\`text\`),
      CONSTRAINT fk FOREIGN KEY (shopId) REFERENCES shops (id) ON DELETE CASCADE
    ) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;
    CREATE TABLE shops (id int, name varchar(9));
    ALTER TABLE reviews CHANGE COLUMN \`text\` body text, ADD reply text AFTER stars, DROP INDEX by_stars;
    CREATE ALGORITHM=MERGE DEFINER=\`root\`@\`%\` SQL SECURITY INVOKER VIEW latest AS SELECT body FROM reviews LIMIT 0, 5;
    DELIMITER $$
    CREATE TRIGGER echo BEFORE INSERT ON reviews FOR EACH ROW BEGIN
      IF NEW.stars > 1 THEN SET NEW.reply = NEW.body; END IF;
    END$$
    DELIMITER ;
    RENAME TABLE shops TO stores;`;
  const load = () => databasesOf({ 'migrations/1.sql': SCHEMA });

  test('DDL is replayed', async () => {
    const {
      all: [catalogue],
      gaps,
      statements,
    } = await load();
    const table = catalogue.findTable('reviews');
    expect(gaps).toEqual([]);
    expect(table.columns).toMatchObject([
      { name: 'id', type: 'number' },
      { name: 'shopId', references: { name: 'stores' } },
      { name: 'stars', defaultValue: '3' },
      { name: 'body', isTagged: true, definedAt: { line: 7 } },
      { name: 'state', values: ['new', 'seen'], defaultValue: 'new' },
      { name: 'changed', type: 'date' },
      { name: 'reply' },
    ]);
    expect(table.uniqueKeys.map((key) => key.map(({ name }) => name))).toEqual([
      ['id'],
      ['shopId', 'body'],
    ]);
    expect(statements.map(({ kind }) => kind)).toEqual(['index', 'view', 'function', 'function']);
    expect(printWrites(statements[2].query)).toEqual(['reviews.reply = reviews.body']);
  });

  test.each([
    [
      "SELECT GROUP_CONCAT(`body` ORDER BY id SEPARATOR ', ') FROM reviews USE INDEX (a) LIMIT ?, ?",
      ['(reviews.id)', 'reviews.body'],
    ],
    [
      'SELECT id FROM reviews WHERE MATCH (body) AGAINST (? IN BOOLEAN MODE)',
      ['(reviews.body)', 'reviews.id'],
    ],
    [
      'SELECT IF(body REGEXP ?, id, 0) FROM reviews WHERE changed > NOW() - INTERVAL ? DAY',
      ['(reviews.body)', '(reviews.changed)', 'reviews.id'],
    ],
    ['SELECT CAST(body AS UNSIGNED) FROM reviews', ['(reviews.body)']],
    [
      'DELETE r FROM reviews r JOIN stores s ON s.id = r.shopId',
      ['(reviews.shopId)', '(stores.id)'],
    ],
  ])('%s', async (text, expected) => {
    const query = queryOf((await load()).all[0], text);
    expect([query.gap, readsOf(query)]).toEqual([undefined, expected]);
  });

  test.each([
    [
      'INSERT IGNORE INTO reviews (body) VALUES (?) ON DUPLICATE KEY UPDATE reply = VALUES(body)',
      ['reviews.body = $0', 'reviews.reply = $0'],
    ],
    ['INSERT INTO reviews SET body = ?, stars = 1', ['reviews.body = $0', 'reviews.stars = 1']],
    ['REPLACE INTO reviews (body) VALUES (?)', ['reviews.body = $0']],
    [
      'UPDATE reviews r JOIN stores s ON s.id = r.shopId SET r.reply = s.name WHERE r.id = ?',
      ['reviews.reply = stores.name'],
    ],
    ['UPDATE reviews SET state = "seen" ORDER BY id LIMIT 1', ['reviews.state = "seen"']],
  ])('%s', async (text, expected) => {
    expect(printWrites(queryOf((await load()).all[0], text))).toEqual(expected);
  });

  test('an object that the driver expands is an opaque write', async () => {
    const [catalogue] = (await load()).all;
    const update = queryOf(catalogue, 'UPDATE reviews SET ? WHERE id = ?');
    expect([update.opaqueWrites, printConditions(update.conditions)]).toEqual([
      [0],
      ['reviews.id = $1'],
    ]);
    expect(queryOf(catalogue, 'INSERT INTO reviews SET ?').opaqueWrites).toEqual([0]);
  });
});

describe('SQLite, checked against SQLite', () => {
  const SCHEMA = `
    PRAGMA foreign_keys = ON;
    CREATE TABLE IF NOT EXISTS mail (
      id INTEGER PRIMARY KEY AUTOINCREMENT, user TEXT COLLATE NOCASE, [desc] TEXT, key TEXT, untyped,
      sentAt TEXT DEFAULT (datetime('now')), UNIQUE (key) ON CONFLICT REPLACE);
    CREATE TABLE log (line TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE VIEW IF NOT EXISTS everything AS SELECT * FROM mail;
    ALTER TABLE mail ADD COLUMN body TEXT NOT NULL DEFAULT '';
    CREATE VIRTUAL TABLE search USING fts4(body, content='mail');
    CREATE TRIGGER IF NOT EXISTS logged AFTER INSERT ON mail WHEN new.id > 0 BEGIN
      INSERT OR IGNORE INTO log VALUES (CASE WHEN 1 THEN new.body END);
    END;
    CREATE INDEX recent ON mail (sentAt COLLATE NOCASE DESC);`;

  test.each([
    'SELECT * FROM everything',
    'SELECT user, desc FROM mail WHERE key IS NOT 5 LIMIT 0, 1',
    "SELECT ifnull(key, ''), iif(body GLOB '*', untyped, 0) FROM mail INDEXED BY recent WHERE sentAt > '' AND id == 1",
    'SELECT group_concat(`body`), length(key) AS n FROM [mail] GROUP BY id HAVING n > 0',
    'SELECT body FROM search',
    "SELECT value FROM mail, json_each(json_array(mail.key, 'x'))",
    'INSERT OR REPLACE INTO mail (key) SELECT body FROM mail RETURNING key',
  ])('%s', async (text) => {
    const {
      all: [catalogue],
      gaps,
    } = await databasesOf({ 'schema.sql': SCHEMA });
    const database = new (await initSqlJs()).Database();
    database.exec(SCHEMA);
    const names = database.exec('PRAGMA table_info(mail)')[0].values.map(([, name]) => name);
    const texts = names.slice(1).map((name) => `mail.${name}`);
    database.run(
      `INSERT INTO mail VALUES (1, ${texts.map(() => '?').join()})`,
      texts.map((name) => `<${name}>`),
    );
    const result = JSON.stringify(database.exec(text)[0].values);
    database.close();

    const query = queryOf(catalogue, text);
    expect([gaps, query.gap]).toEqual([[], undefined]);
    expect(catalogue.findTable('mail').columns.map(nameOf)).toEqual(['mail.id', ...texts]);
    const returned = texts.filter((name) => result.includes(`<${name}>`));
    // What an upsert returns may also be what the row held before.
    const held = query.operation === 'upsert' ? ['mail.key'] : [];
    expect(carriedBy(query.row).filter((name) => texts.includes(name))).toEqual(
      [...returned, ...held].sort(),
    );
  });

  test('a trigger writes, and a full-text table is an index', async () => {
    const { statements } = await databasesOf({ 'schema.sql': SCHEMA });
    expect(statements.flatMap(({ query }) => printWrites(query))).toEqual(['log.line = mail.body']);
    expect(readsOf(statements.find(({ kind }) => kind === 'index').query)).toEqual(['mail.body']);
  });
});
