import { expect, test } from 'vitest';
import { HOLE } from '../../analyzers/schema/model.js';
import { SqlGenerator } from './generate-sql.js';
import { randomFrom } from './random.js';
import { databasesOf, queryOf } from './support.js';

const RUNS = Number(process.env.TRUSTLINT_ORACLE_RUNS ?? 100);

const SAMPLES = [
  "CREATE TABLE `a` (`b` ENUM('x') COMMENT '@untrusted', KEY k (b), FULLTEXT (b)) ENGINE=InnoDB; ALTER TABLE a CHANGE b c text, ADD (d int)",
  "CREATE VIRTUAL TABLE s USING fts5(b, content='a'); CREATE TRIGGER t AFTER INSERT ON a WHEN 1 BEGIN REPLACE INTO s SET b = new.b; END",
  "DO $$ DECLARE x int := 1; BEGIN FOR r IN SELECT 1 LOOP EXECUTE format('DROP TABLE %I', r); END LOOP; END $$",
  "{{ config(x=1) }} {% if a %} select * from {{ ref('job') }} {% endif %}",
  'UPDATE a JOIN b ON a.x = b.x SET a.y = ? WHERE z IS ? LIMIT 1; DELETE a FROM a, b',
];
const PRISMA =
  'enum E {\n A @map("a")\n}\nmodel M {\n /// @untrusted\n a E @default(A)\n m M @relation(fields: [a])\n @@id([a])\n}';
const NOISE = [
  HOLE,
  ...'\'"`()[]{};,.*?$:@\\\n\0😀',
  '$$',
  '--',
  '/*',
  '{{',
  '{%',
  ' end ',
  ' begin ',
  ' case ',
  ' from ',
  ' constructor ',
];

function damage(text, { below, pick, oneOf }) {
  let result = text;
  for (let edits = 1 + below(3); edits > 0; edits--) {
    const at = below(result.length + 1);
    const [before, after] = [result.slice(0, at), result.slice(at)];
    result = oneOf(
      () => before,
      () => before + pick(NOISE) + after,
      () => before + after.replace(/\w+/, pick(NOISE)),
      () => before + after.replace(/\b\w+/, HOLE),
      () => before + after.slice(below(12)),
    );
  }
  return result;
}

test.each(Array.from({ length: Math.ceil(RUNS / 5) }, (_, seed) => seed))(
  'damaged text costs no other file, and no place is out of range, seed %i',
  async (seed) => {
    const random = randomFrom(seed);
    const generator = new SqlGenerator(random);
    const migrations = [...generator.migrations(), ...SAMPLES];
    const files = {
      ...Object.fromEntries(
        migrations.map((text, index) => [
          `migrations/${index}.sql`,
          random.chance(50) ? damage(text, random) : text,
        ]),
      ),
      'migrations/99.sql': 'CREATE TABLE sound (body text)',
      'job.sql': damage(random.pick(SAMPLES), random),
      'schema.prisma': damage(PRISMA, random),
    };
    const databases = await databasesOf(files);
    const [catalogue] = databases.all;
    for (let count = 0; count < 20; count++) {
      catalogue.sql(
        damage(random.chance(70) ? generator.query() : random.pick(SAMPLES), random),
        (at) => [at],
      );
    }

    const [read] = queryOf(catalogue, 'SELECT * FROM sound').reads;
    expect(read.column.name).toBe('body');
    const columns = catalogue.tables().flatMap((table) => table.columns);
    const places = [
      ...databases.gaps,
      ...databases.statements.map(({ at }) => at),
      ...columns.flatMap((column) =>
        [column.definedAt ?? [], ...databases.mentions(column)].flat(),
      ),
    ];
    for (const { file, line, column } of places) {
      expect(column).toBeGreaterThan(0);
      expect(column).toBeLessThanOrEqual(files[file].split('\n')[line - 1].length);
    }
  },
);

test.each([500, 3000, 20_000])('a column under %i operators is still found', async (depth) => {
  const [catalogue] = (await databasesOf({ 'schema.sql': 'CREATE TABLE t (a text)' })).all;
  const { reads } = queryOf(catalogue, `SELECT a${" || 'x'".repeat(depth)} FROM t`);
  expect(reads).toMatchObject([{ column: { name: 'a' }, filterOnly: false }]);
});
