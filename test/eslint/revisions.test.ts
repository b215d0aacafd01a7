import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { analyse } from '../../analyzers/analysis.js';
import { editsBetween, edited, unedited } from '../../analyzers/flow/edits/characters.js';
import { FarReachingEdit } from '../../analyzers/flow/edits/far-reaching.js';
import { loadProject } from '../../analyzers/project/load.js';
import { lowerAnew, withLastResults } from '../../analyzers/project/lowerer.js';
import { RevisableAnalysis } from '../../analyzers/revision.js';
import { findingsForEslint } from '../../rules/report.js';
import { folderWith } from '../support/folder.js';
import { mutated } from '../support/mutations.js';
import { mailTool, NOTES_PROJECT } from '../support/samples.js';

/** An analysis of a folder, and a way to edit it. `edit` checks the revision against a new analysis. */
async function open(folder) {
  const root = folder.path;
  const lower = withLastResults(lowerAnew);
  const overlay = {};
  const analysis = await RevisableAnalysis.of(await loadProject({ root, lower }));
  const rules = () => findingsForEslint(analysis.current).map(({ rule }) => rule);
  const write = async (file, text) => {
    overlay[file] = text;
    analysis.revise(await loadProject({ root, lower, overlay }));
    const fresh = await analyse(await loadProject({ root, overlay }));
    expect(findingsForEslint(analysis.current)).toEqual(findingsForEslint(fresh));
    return rules();
  };
  const edit = (file, from, to) => {
    const text = analysis.current.project.textOf(file);
    expect(text).toContain(from);
    return write(file, text.replace(from, to));
  };
  return { analysis, rules, write, edit };
}

const MARKUP = 'no-untrusted-markup';
const OWNERSHIP = 'require-ownership-check';

const PAGE = {
  'source.ts': `/** @untrusted */\nexport function readReview() {\n  return load();\n}\n`,
  'format.ts': `const prefix = 'Review: ';\nexport function format(text) {\n  return prefix + text;\n}\n`,
  'page.ts': `import { format } from './format';
import { readReview } from './source';

export function show(card) {
  card.innerHTML = format(readReview());
}
`,
};

const LOANS = {
  'schema.sql': 'create table loans (id uuid primary key, user_id uuid, days int);',
  'loans.ts': `import { Pool } from 'pg';

const pool = new Pool();
export async function findLoan(id, userId) {
  const { rows } = await pool.query('select id from loans where id = $1 and user_id = $2', [id, userId]);
  return rows[0];
}
export function endLoan(id) {
  return pool.query('delete from loans where id = $1', [id]);
}
`,
  'tools.ts': `import { tool } from 'ai';
import { z } from 'zod';
import { endLoan, findLoan } from './loans';

export const makeTool = (session) =>
  tool({
    inputSchema: z.object({ loanId: z.string() }),
    execute: async ({ loanId }) => {
      const loan = await findLoan(loanId, session.userId);
      if (!loan) return 'Unknown';
      await endLoan(loanId);
    },
  });
`,
};

describe('a revision follows', () => {
  test('a helper that stops passing text on, and starts again', async () => {
    const { rules, edit } = await open(folderWith(PAGE));
    expect(rules()).toEqual([MARKUP]);
    expect(await edit('format.ts', 'prefix + text', 'prefix')).toEqual([]);
    expect(await edit('format.ts', 'return prefix', 'return text')).toEqual([MARKUP]);
  });

  test('a comment, with no work', async () => {
    const { analysis, edit } = await open(folderWith(PAGE));
    expect(await edit('page.ts', 'export', '// A note.\n\nexport')).toEqual([MARKUP]);
    expect(analysis.steps.revisions).toBe(0);
  });

  test('declarations that shift the others, and a changed constant', async () => {
    const { edit } = await open(folderWith(PAGE));
    await edit('format.ts', 'const prefix', 'const first = () => 1;\nconst prefix');
    await edit('format.ts', 'prefix + text', 'prefix');
    await edit('format.ts', 'const first', "import { readReview } from './source';\nconst first");
    expect(await edit('format.ts', "'Review: '", 'readReview()')).toEqual([MARKUP]);
    expect(await edit('format.ts', 'readReview();', "'Review';")).toEqual([]);
  });

  test('a new parameter, and a new function that nothing calls', async () => {
    const { edit } = await open(folderWith(PAGE));
    expect(await edit('format.ts', 'format(text)', 'format(style, text)')).toEqual([]);
    const added = 'export function raw(card) {\n  card.innerHTML = readReview();\n}\nexport';
    expect(await edit('page.ts', 'export', added)).toEqual([MARKUP]);
  });

  test('a function that loses its last caller', async () => {
    const show =
      'function inner(card) {\n  card.innerHTML = readReview();\n}\nexport function show';
    const page = PAGE['page.ts']
      .replace('card.innerHTML = format(readReview())', 'inner(card)')
      .replace('export function show', show);
    const { edit } = await open(folderWith({ ...PAGE, 'page.ts': page }));
    expect(await edit('page.ts', '  inner(card);', '')).toEqual([MARKUP]);
  });

  test('text that leaves a recursion', async () => {
    const format = `export function format(text) {
  return done() ? text : again(text);
}
function again(text) {
  return format(text);
}`;
    const { edit } = await open(folderWith({ ...PAGE, 'format.ts': format }));
    expect(await edit('format.ts', '? text', "? 'none'")).toEqual([]);
  });

  test('a filter that leaves a query in another file', async () => {
    const { rules, edit } = await open(folderWith(LOANS));
    expect(rules()).toEqual([]);
    expect(await edit('loans.ts', 'and user_id', 'or user_id')).toEqual([OWNERSHIP]);
    expect(await edit('loans.ts', 'or user_id', 'and user_id')).toEqual([]);
  });

  test('a handler that stops capturing the session', async () => {
    const { edit } = await open(folderWith(LOANS));
    expect(await edit('tools.ts', 'session.userId', 'undefined')).toEqual([OWNERSHIP]);
    expect(await edit('tools.ts', 'undefined', 'session.userId')).toEqual([]);
  });

  test('a callback that builds a query', async () => {
    const loans = LOANS['loans.ts']
      .replace("import { Pool } from 'pg'", "import knex from 'knex'")
      .replace('new Pool()', 'knex({})')
      .replace(
        /const \{ rows \}.*/,
        "const rows = await pool('loans').where((query) => { query.where({ id, user_id: userId }); });",
      )
      .replace(/pool\.query\('delete.*/, "pool('loans').where({ id }).delete();");
    const { rules, edit } = await open(folderWith({ ...LOANS, 'loans.ts': loans }));
    expect(rules()).toEqual([]);
    expect(await edit('loans.ts', 'id, user_id', 'id }).orWhere({ user_id')).toEqual([OWNERSHIP]);
  });

  test('changes on both sides of a class, as when an import is added for a new call', async () => {
    const page = PAGE['page.ts'].replace('export', 'class Card {\n  open() {}\n}\nexport');
    const { write } = await open(folderWith({ ...PAGE, 'page.ts': page }));
    const edited = `import { escape } from 'lodash';\n${page.replace('= format', '= escape')}`;
    expect(await write('page.ts', edited)).toEqual([]);
  });

  test('a variable that is renamed, or loses its value', async () => {
    const page = `import { readReview } from './source';
var tex = readReview();
export const show = (card) => (card.innerHTML = text);`;
    const { edit } = await open(folderWith({ ...PAGE, 'page.ts': page }));
    expect(await edit('page.ts', 'var tex', 'var text')).toEqual([MARKUP]);
    expect(await edit('page.ts', ' = readReview()', '')).toEqual([]);
  });

  test('a closure whose first maker is gone', async () => {
    const page = `import { readReview } from './source';
const make = (read) => (card) => (card.innerHTML = read());
export const first = () => make(() => 'plain');
export const second = () => make(readReview);`;
    const { edit } = await open(folderWith({ ...PAGE, 'page.ts': page }));
    expect(await edit('page.ts', "make(() => 'plain')", '1')).toEqual([MARKUP]);
  });

  test('a file that begins to matter', async () => {
    const { write } = await open(folderWith({ ...PAGE, 'mail.ts': '// A tool.' }));
    expect(await write('mail.ts', mailTool())).toContain('no-proposal-recipient');
  });
});

const STORE = `import { readReview } from './source';
let log = '';
const seen = [];
export function note() {
  log = log + readReview();
  seen.push(readReview());
}
export function show(card) {
  card.innerHTML = log;
}
export class Shelf extends Object {}
`;

const INBOX = `import { simpleParser } from 'mailparser';
import { Pool } from 'pg';
export async function file(raw) {
  const mail = await simpleParser(raw);
  await new Pool().query('insert into letters (body, sender) values ($1, 1)', [mail.text]);
}
`;

const LIST = `import knex from 'knex';
const isScoped = true;
export const list = (userId) =>
  knex({})('shelves').where((query) => isScoped && query.where({ userId })).then(show);
`;

test.each([
  ['a variable that repeats its own text', 'store.ts', 'log + readReview()', "log + '.'"],
  ['a list that others read', 'store.ts', 'push(readReview())', "push('.')"],
  ['a column that was inferred', 'inbox.ts', 'mail.text', "'none'"],
  ['the members of a class', 'store.ts', 'Object {}', 'Object { open() {} }'],
  ['a column that no schema has', 'inbox.ts', '(body, sender)', '(body, author)'],
  [
    'a table in a string',
    'inbox.ts',
    'const mail',
    "run('CREATE TABLE letters (body text)');\nconst mail",
  ],
  ['a variable that a query callback reads', 'list.ts', 'true', 'false'],
  ['a name that another file imports', 'format.ts', 'function format', 'function shape'],
])('an edit to %s takes a new analysis', async (_, file, from, to) => {
  const { edit } = await open(
    folderWith({ ...PAGE, 'store.ts': STORE, 'inbox.ts': INBOX, 'list.ts': LIST }),
  );
  await expect(edit(file, from, to)).rejects.toThrow(FarReachingEdit);
});

test('a character that an edit leaves keeps its name, and is found by it', () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom('a', 'b', '\n') }), { minLength: 2 });
  fc.assert(
    fc.property(texts, ([first, ...later]) => {
      let characters = unedited(first);
      let text = first;
      const letters = new Map([...first].map((letter, name) => [name, letter]));
      for (const next of later) {
        characters = editsBetween(text, next).reduce(edited, characters);
        text = next;
        expect(characters.names).toHaveLength(text.length);
        characters.names.forEach((name, offset) => {
          expect(characters.offsets[name]).toBe(offset);
          expect(letters.get(name) ?? text[offset]).toBe(text[offset]);
          letters.set(name, text[offset]);
        });
      }
    }),
    { seed: 5 },
  );
});

const RUNS = Number(process.env.TRUSTLINT_ORACLE_RUNS ?? 40);
const PROJECTS = [
  ['a page', () => folderWith({ ...PAGE, ...NOTES_PROJECT })],
  ['a tool', () => folderWith(LOANS)],
  ['the example', () => folderWith().copy('examples/refund-agent/vulnerable')],
];

test.each(PROJECTS)('random edits to %s give the findings of a new analysis', async (_, make) => {
  const folder = make();
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed: 3, numRuns: RUNS * 4 });
  const pick = (count) => numbers.pop() % count;
  let opened = await open(folder);
  let followed = 0;
  for (let run = 0; run < RUNS; run++) {
    const { project } = opened.analysis.current;
    const file = [...project.modules.keys()][pick(project.modules.size)];
    const text = mutated(file, folder.read(file), pick);
    if (!(await lowerAnew(file, text).catch(() => undefined))) continue;
    try {
      await opened.write(file, text);
      followed++;
    } catch (error) {
      if (!(error instanceof FarReachingEdit)) throw error;
      opened = await open(folder);
    }
  }
  expect(followed).toBeGreaterThan(RUNS / 2);
});
