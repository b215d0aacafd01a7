import { test } from 'vitest';
import { expectMarked } from '../support/marked.js';

const FINDING = '// expect: no-untrusted-markup';

function expectCode(imports, code) {
  return expectMarked({
    'page.ts': `${imports}
      export function show(box, /** @untrusted */ text, ids) {
        const rows = ids.map((id) => ({ id, title: 'Note', body: text }));
        ${code}
      }`,
  });
}

test.for([
  '_.chunk(rows, 50)[0][0]',
  '_.partition(rows, (row) => row.id)[1][0]',
  "_.sortBy(rows, 'id')[0]",
  '_.uniqBy(rows, (row) => row.id)[0]',
  "_.maxBy(rows, 'id')",
  "_.groupBy(rows, 'id')[ids[0]][0]",
  "_.keyBy(rows, 'id')[ids[0]]",
  '_.flatten([rows])[0]',
  '_.mapValues({ rows }, (list) => list[0]).rows',
  '_.map(rows, (row) => ({ ...row }))[0]',
  '_.filter(rows, { id: 1 })[0]',
  '_.find(rows, (row) => row.id)',
  "_.get({ page: { rows } }, 'page.rows[0]')",
  "_.pick(rows[0], ['title', 'body'])",
  "_.omit(rows[0], 'id')",
])('%s keeps the fields apart', (expression) =>
  expectCode(
    "import _ from 'lodash';",
    `const row = ${expression};
     box.innerHTML = row.title;
     box.innerHTML = row.body; ${FINDING}`,
  ),
);

test('what is left out or escaped is clean, and a key that is made of text is not', () =>
  expectCode(
    "import { escape, groupBy, map, omit, pick } from 'lodash-es';",
    `box.innerHTML = JSON.stringify([omit(rows[0], 'body'), pick(rows[0], 'title')]);
     box.innerHTML = map(rows, 'title').join() + escape(text);
     box.innerHTML = JSON.stringify(omit(rows[0], ids)); ${FINDING}
     box.innerHTML = Object.keys(groupBy(rows, 'body')).join(); ${FINDING}`,
  ));

test.for([
  "import escape from 'lodash/escape';",
  "const escape = require('lodash.escape');",
  "const { escape } = require('underscore');",
  "import { escape } from 'es-toolkit/compat';",
])('%s is known', (imports) => expectCode(imports, 'box.innerHTML = escape(text);'));
