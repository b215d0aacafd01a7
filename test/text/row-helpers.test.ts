import { expect, test } from 'vitest';
import { CONTEXT, expectHiring, MARKUP, placesOf } from '../support/hiring.js';

const callers = (argument) => `
  export const hire = async (box) => show(box, ${argument});
  export const refuse = async (box) => show(box, ${argument});`;

test('a helper that picks the column from a whole row has the one finding', async () => {
  const { findings } = await expectHiring(`
    function show(box, row) { box.innerHTML = row.letter; } ${MARKUP}
    ${callers('await applicant()')}`);
  expect(placesOf(findings)).toEqual(['case.tsx:2']);
});

test('a helper that is given the text leaves the findings to its callers', async () => {
  const { findings } = await expectHiring(`
    function show(box, { letter }) { box.innerHTML = letter; } ${MARKUP}
    ${callers('{ letter: (await applicant()).letter }')}`);
  expect(placesOf(findings)).toEqual(['case.tsx:4', 'case.tsx:5']);
});

test.each([
  ['names the column', 'row.letter', ['case.tsx:2']],
  ['takes any row', 'JSON.stringify(row)', ['case.tsx:4', 'case.tsx:5']],
])('a helper for a model that %s', async (_title, prompt, places) => {
  const { findings } = await expectHiring(`
    const show = (model, row) => generateText({ model, tools: { clock }, prompt: ${prompt} }); ${CONTEXT}
    ${callers('await applicant()')}`);
  expect(placesOf(findings)).toEqual(places);
});
