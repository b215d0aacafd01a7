import { describe, test } from 'vitest';
import { expectBody, expectHiring, MARKUP } from '../support/hiring.js';

const SHOW = 'box.innerHTML = row.letter;';
const withRow = (code, marker = '') =>
  expectHiring(`
    const isVetted = (it) => it.letter_trust === 'recruiter';
    export async function run(box, typed) {
      let row = await applicant();
      const other = (await db.query('SELECT * FROM applicants ORDER BY score')).rows[0];
      ${code} ${marker}
    }`);

describe('a check of the label', () => {
  test.each([
    `if (row.letter_trust === 'recruiter') ${SHOW}`,
    `if (row.letter_trust !== 'untrusted') ${SHOW}`,
    `if (row.letter_trust === 'untrusted') return; ${SHOW}`,
    `if (['recruiter', 'system'].includes(row.letter_trust)) ${SHOW}`,
    `switch (row.letter_trust) { case 'recruiter': ${SHOW} }`,
    `if (isVetted(row)) ${SHOW}`,
    `box.innerHTML = row.letter_trust === 'recruiter' ? row.letter : '';`,
    `const { letter, letter_trust: by } = row; if (by === 'recruiter') box.innerHTML = letter;`,
    `for (const it of [row].filter(isVetted)) box.innerHTML = it.letter;`,
  ])('clears the text: %s', (code) => withRow(code));

  test.each([
    `if (row.letter_trust === 'untrusted') ${SHOW}`,
    `if (row.letter_trust !== 'recruiter') ${SHOW}`,
    `if (row.letter_trust) ${SHOW}`,
    `if (row.letter_trust === 'recruiter' || typed) ${SHOW}`,
    `if (row.letter_trust === 'untrusted') console.warn('unvetted'); ${SHOW}`,
    `if (other.letter_trust === 'recruiter') ${SHOW}`,
    `if (row.stage === 'recruiter') ${SHOW}`,
    `if (!isVetted(row)) return; row = other; ${SHOW}`,
    `if (!isVetted(row)) return; row = await applicant(); ${SHOW}`,
  ])('does not: %s', (code) => withRow(code, MARKUP));
});

describe('a filter on the label', () => {
  const filtered = (where, marker = '') =>
    expectBody(`
      const [row] = (await db.query("SELECT letter FROM applicants WHERE ${where}", [typed])).rows;
      ${SHOW} ${marker}`);

  test.each([
    "letter_trust = 'recruiter' AND id = $1",
    "letter_trust <> 'untrusted'",
    "letter_trust IN ('recruiter', 'system')",
  ])('clears the text: %s', (where) => filtered(where));

  test.each([
    "letter_trust = 'untrusted'",
    "letter_trust = 'recruiter' OR id = $1",
    "letter_trust IN ('recruiter', 'untrusted')",
    'letter_trust = $1',
    'letter_trust IS NOT NULL',
  ])('does not: %s', (where) => filtered(where, MARKUP));
});

describe('what labels a column', () => {
  const reading = (sibling, marker = '') =>
    expectBody(
      `box.innerHTML = (await db.query('SELECT terms FROM offers')).rows[0].terms; ${marker}`,
      {
        'offers.sql': `CREATE TABLE offers (terms text, ${sibling});`,
      },
    );

  test.each([
    'terms_trust text',
    '"termsTrust" text',
    "terms_trust text CHECK (terms_trust IN ('recruiter', 'untrusted'))",
  ])('%s does', (sibling) => reading(sibling, MARKUP));

  test.each([
    'terms_trust integer',
    "terms_trust text CHECK (terms_trust IN ('high', 'low'))",
    'trust text',
  ])('%s does not', (sibling) => reading(sibling));
});

describe('a CASE on the label', () => {
  const selected = (cell, marker = '') =>
    expectBody(`
      const [row] = (await db.query("SELECT ${cell} AS letter FROM applicants")).rows;
      ${SHOW} ${marker}`);

  test.each([
    "CASE WHEN letter_trust = 'recruiter' THEN letter END",
    "CASE WHEN letter_trust = 'untrusted' THEN '' ELSE letter END",
  ])('clears the text: %s', (cell) => selected(cell));

  test.each([
    "CASE WHEN letter_trust = 'untrusted' THEN letter END",
    "CASE WHEN letter_trust = 'recruiter' THEN letter ELSE left(letter, 80) END",
    "CASE WHEN stage = 'recruiter' THEN letter END",
  ])('does not: %s', (cell) => selected(cell, MARKUP));
});

test.each([
  ['a', ''],
  ['b', MARKUP],
])('a filter on the label of %s clears only that row', (alias, marker) =>
  expectBody(`
    const [row] = (await db.query("SELECT a.letter FROM applicants a, applicants b WHERE ${alias}.letter_trust = 'recruiter'")).rows;
    ${SHOW} ${marker}`),
);
