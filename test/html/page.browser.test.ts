import axe from 'axe-core';
import { describe, expect, test } from 'vitest';
import { trustlint } from '../support/cli.js';
import { branchFrom, folderWith } from '../support/folder.js';
import { LABELLED_TABLE, mailTool, NOTES_PROJECT } from '../support/samples.js';
import { at, EMPTY, finding, FULL, render, reportAbout, step } from './reports.js';
import { overflowsSideways, shown, useBrowser } from './support.js';

const open = useBrowser();
const openReport = (report, options, source) => open(render(folderWith(), report, source), options);
const findingPlaces = (page) => shown(page, '#findings h3 .place');
const ALL_FINDINGS = ['invite.ts:1', 'notify.ts:1', 'markup/page.ts:1', 'refund.ts:1'];

describe('content', () => {
  test('puts coverage first, and the worst of each section at its top', async () => {
    const page = await openReport(FULL);
    expect(await shown(page, 'section > h2')).toEqual([
      'Coverage and gaps',
      'Findings',
      'Columns',
      'Containment',
      'Model calls',
      'Exceptions',
    ]);
    expect(await shown(page, '.totals .badge')).toEqual(['1 file not analysed']);
    expect(await shown(page, '#coverage td')).toEqual(['a syntax error', 'broken.ts:1']);
    expect(await findingPlaces(page)).toEqual(ALL_FINDINGS);
    expect(await shown(page, '#containment h3 code')).toEqual(['invite', 'refund']);
    expect(await shown(page, '#handler-1 .fields td')).toEqual([
      'reason',
      'choice',
      'one of 3 (1.6 bits)',
    ]);
    expect(await shown(page, '#model-calls .badge')).toEqual([
      'attacker text, tools act',
      'no attacker text seen',
    ]);
    expect(await shown(page, '.tools.danger code')).toEqual(['invite']);
    expect(await shown(page, '#exceptions td:nth-child(2) > span')).toContain('staff only');
  });

  test('says so in each section that has nothing', async () => {
    const page = await openReport(EMPTY);
    expect(await shown(page, '.totals')).toEqual(['No findings.']);
    expect(await shown(page, 'section > :is(.empty, .note)')).toHaveLength(6);
  });

  test('gathers gaps by reason, and keeps every place', async () => {
    const gaps = ['rare', ...Array(6).fill('common')].map((reason) => ({ ...at('a.ts'), reason }));
    const page = await openReport({ ...EMPTY, gaps });
    await page.click('#coverage summary:has-text("7 gaps")');
    expect(await shown(page, '#coverage td:first-child')).toEqual(['common', 'rare']);
    await page.click('#coverage summary:text("2 more")');
    expect(await shown(page, '#coverage .place')).toHaveLength(7);
  });

  test("names each of a model call's sources once", async () => {
    const sources = [step('a.ts', 'mail'), step('b.ts', 'mail'), step('c.ts', 'a PDF')];
    const page = await openReport({ ...EMPTY, modelCalls: [{ ...FULL.modelCalls[1], sources }] });
    expect(await shown(page, '#model-calls :is(.placed > :first-child, summary)')).toEqual([
      'mail',
      '1 more place',
      'a PDF',
    ]);
  });

  test('marks the exact span, far along a long line too', async () => {
    const source = `\t${'pad(); '.repeat(80)}send(日本);${' pad();'.repeat(80)}`;
    const column = source.indexOf('send') + 1;
    const findings = [
      finding('rule', 'error', 'a.ts', { column, endColumn: column + 8, trace: [] }),
    ];
    const page = await openReport({ ...EMPTY, findings }, {}, source);
    expect(await shown(page, 'mark')).toEqual(['send(日本)']);
    expect(await page.textContent('.excerpt')).toMatch(/^….{200}…$/);
  });

  test('keeps both ends of a very long path', async () => {
    const trace = Array.from({ length: 30 }, (_, index) => step('a.ts', `step ${index + 1}`));
    const page = await openReport({
      ...EMPTY,
      findings: [finding('rule', 'error', 'a.ts', { trace })],
    });
    const notes = await shown(page, '.path .placed > :first-child, .skipped');
    expect([notes[0], notes[12], notes.at(-1)]).toEqual(['step 1', '6 more steps', 'step 30']);
  });

  test('shows what a branch changed', async () => {
    const folder = branchFrom({ 'db/schema.sql': LABELLED_TABLE, 'old.ts': mailTool() }).commit(
      NOTES_PROJECT,
    );
    await trustlint(folder.path, 'report', '--since', 'main');
    const page = await open(folder.at('trustlint-report.html'));
    expect(await findingPlaces(page)).toEqual(['src/agent.ts:6']);
    expect(await page.textContent('.totals')).toContain('since main (1 already there)');
    expect(await shown(page, '#changes .placed > :first-child')).toContain('reads orders.notes');
    expect(await shown(page, '#columns .badge.accent')).toEqual(['new', 'new']);
  });

  test.each([
    ['</script></style></title><script>console.log(1)</script>'],
    ['"\'><img src=missing.png onerror=console.log(1)>'],
    ['</text></svg><iframe srcdoc="x"></iframe><!--'],
    ['`<b>bold</b>` &lt; ]]> __proto__'],
    ['W'.repeat(3000)],
    ['left\u202eright\x1b[31m\0', 'left\\u202eright\\u001b[31m\\u0000'],
  ])('names and source stay text (%#)', async (text, expected = text) => {
    const tagsOf = (page) =>
      page.$$eval('*', (all) => all.map(({ tagName }) => tagName).filter((it) => it !== 'CODE'));
    const openAbout = (name) =>
      open(render(folderWith({ 'package.json': { name } }), reportAbout(name), name));
    const page = await openAbout(text);
    const harmless = await openAbout(text.replace(/[^/]/g, 'x'));
    expect(await tagsOf(page)).toEqual(await tagsOf(harmless));
    expect(await page.title()).toContain(expected);
    expect(await page.textContent('#containment h3 code')).toBe(expected);
    expect(await page.textContent('.excerpt')).toContain(expected.slice(0, 200));
    expect(await overflowsSideways(page)).toBe(false);
  });
});

describe('use', () => {
  test('the search needs every word, and looks in closed entries of every section', async () => {
    const page = await openReport(FULL);
    await page.fill('#search', 'RECIPIENT notify');
    expect(await findingPlaces(page)).toEqual(['notify.ts:1']);
    expect(await page.textContent('nav [href="#findings"] .count')).toBe('1 found');
    expect(await shown(page, '#containment .no-match')).toEqual(['Nothing here matches.']);
    await page.fill('#search', 'staff only');
    expect(await shown(page, '#filtered span')).toEqual(['Showing 1 of 13 entries.']);
    await page.click('#show-all');
    expect(await findingPlaces(page)).toEqual(ALL_FINDINGS);
  });

  test('filters of one row add up, and rows narrow each other', async () => {
    const page = await openReport(FULL);
    await page.click('button[value=no-untrusted-markup]');
    await page.click('button[value=require-aggregate-bound]');
    expect(await findingPlaces(page)).toEqual(['markup/page.ts:1', 'refund.ts:1']);
    await page.click('button[value=warning]');
    expect(await findingPlaces(page)).toEqual(['refund.ts:1']);
    expect(await shown(page, '#containment h3')).toHaveLength(2);
  });

  test('the keyboard searches, moves and opens', async () => {
    const page = await openReport(FULL);
    const focused = () => page.textContent(':focus .place');
    await page.keyboard.type('/recipient');
    expect(await page.inputValue('#search')).toBe('recipient');
    await page.keyboard.press('Enter');
    await page.keyboard.press('j');
    expect(await focused()).toBe('notify.ts:1');
    await page.keyboard.press('Enter');
    expect(await shown(page, '.fix')).toHaveLength(2);
    await page.keyboard.press('k');
    expect(await focused()).toBe('invite.ts:1');
    await page.keyboard.press('Escape');
    expect(await findingPlaces(page)).toEqual(ALL_FINDINGS);
  });

  test('a link opens its target, though it is closed or filtered out', async () => {
    const page = await openReport(FULL, { hash: '#finding-notify.ts' });
    expect(await page.isVisible('[id="finding-notify.ts"] .fix')).toBe(true);
    await page.click('button[value=error]');
    await page.click('#overview a:has-text("require-aggregate-bound")');
    expect(await page.isVisible('[id="finding-refund.ts"] .fix')).toBe(true);
  });

  test('every link within the page has one target', async () => {
    const page = await openReport(FULL);
    const ids = await page.$$eval('[id]', (all) => all.map(({ id }) => `#${id}`));
    const links = await page.$$eval('a', (all) => all.map((link) => link.getAttribute('href')));
    expect(ids).toEqual([...new Set(ids)]);
    expect(ids).toEqual(expect.arrayContaining(links));
  });

  test('can be read without scripts', async () => {
    const page = await openReport(FULL, { javaScriptEnabled: false });
    await page.click('[id="finding-refund.ts"] > summary');
    expect(await shown(page, '.fix')).toHaveLength(2);
    expect(await page.isVisible('#search')).toBe(false);
  });
});

describe('looks', () => {
  const textColour = (page) => page.evaluate(() => getComputedStyle(document.body).color);

  test('follows the system theme until the button is pressed', async () => {
    const light = await openReport(FULL);
    const dark = await openReport(FULL, { colorScheme: 'dark' });
    const before = [await textColour(light), await textColour(dark)];
    await light.click('#theme');
    await dark.click('#theme');
    expect(before[0]).not.toBe(before[1]);
    expect([await textColour(dark), await textColour(light)]).toEqual(before);
  });

  test.each(['light', 'dark'])('axe finds no fault in the %s theme', async (colorScheme) => {
    const page = await openReport(FULL, { colorScheme });
    await page.click('#open-all');
    await page.click('button[value=error]');
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate('axe.run()');
    expect(
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    ).toEqual([]);
  });

  test('fits a phone', async () => {
    const page = await openReport(FULL, { viewport: { width: 390, height: 800 } });
    await page.click('#open-all');
    expect(await overflowsSideways(page)).toBe(false);
  });

  test('prints light, unfolded and without controls, then folds again', async () => {
    const light = await textColour(await openReport(FULL));
    const page = await openReport(FULL, { colorScheme: 'dark' });
    await page.emulateMedia({ media: 'print' });
    expect(await textColour(page)).toBe(light);
    expect(await shown(page, 'button, nav')).toEqual([]);

    await page.evaluate(() =>
      addEventListener('beforeprint', () => {
        window.printed = document.querySelectorAll('#findings .card[open]').length;
      }),
    );
    await page.pdf();
    expect(await page.evaluate('printed')).toBe(4);
    expect(await shown(page, '.fix')).toHaveLength(1);
  });
});
