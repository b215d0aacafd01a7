import { expect, test } from 'vitest';
import { folderWith } from '../support/folder.js';
import { at, column, EMPTY, FULL, reader, render, sink } from './reports.js';
import { shown, useBrowser } from './support.js';

const open = useBrowser();

function edgesOf(page, selector) {
  return page.$$eval(`.graph .edge${selector}`, (edges) => {
    const title = (id) => document.querySelector(`[data-id="${id}"] .title`).textContent;
    return edges.map(({ dataset }) => `${title(dataset.from)} → ${title(dataset.to)}`).sort();
  });
}

function crowdedColumn(viewCount) {
  const files = Array.from(
    { length: 120 },
    (_, index) => `apps/web/area${index % 9}/part${index % 4}/query${index}.ts`,
  );
  const readers = files.map((file, index) =>
    reader(file, {
      filterOnly: index % 10 === 1,
      certainty: index % 10 === 2 ? 'possible' : 'certain',
      via: index % 3 === 0 ? [`view${(index / 3) % viewCount}`] : [],
    }),
  );
  const kinds = ['log', 'api', 'screen', 'export', 'model-without-tools'];
  return column({
    writers: files.slice(0, 30).map((file) => ({ ...at(file, 9), stores: [] })),
    readers,
    sinks: [
      ...files.slice(20, 90).map((file, index) => sink(kinds[index % 5], file)),
      sink('model-with-tools', files[107]),
    ],
  });
}

test('marks the unsafe route through views, and the possible and filter-only readers', async () => {
  const page = await open(render(folderWith(), FULL));
  expect(await edgesOf(page, '.unsafe')).toEqual([
    'late → page.ts:1',
    'notes → recent',
    'page.ts:1 → HTML or markdown',
    'recent → late',
  ]);
  expect(await edgesOf(page, '.possible')).toEqual(['notes → job.py:1']);
  expect(await edgesOf(page, '.filter')).toEqual(['notes → count.ts:1']);
  expect(await shown(page, '#columns .members .badge')).toEqual(['no-untrusted-markup']);
});

test('pointing at a node fades all but its routes', async () => {
  const page = await open(render(folderWith(), FULL));
  await page.hover('.node.sink:has-text("log")');
  expect(await edgesOf(page, ':not(.faded)')).toEqual([
    'debug.ts:1 → log',
    'import.ts:1 → notes',
    'notes → debug.ts:1',
  ]);
  await page.hover('h1');
  expect(await edgesOf(page, '.faded')).toEqual([]);
});

test.each([2, 40])('120 readers through %i views stay legible', async (viewCount) => {
  const page = await open(render(folderWith(), { ...EMPTY, columns: [crowdedColumn(viewCount)] }));
  const nodes = await page.$$eval('.node', (all) =>
    all.map((node) => ({
      box: node.querySelector('rect').getBoundingClientRect().toJSON(),
      label: node.querySelector('.title').getBoundingClientRect().toJSON(),
    })),
  );
  const overlap = (a, b) =>
    a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  expect(nodes.filter(({ box }) => nodes.some((other) => overlap(box, other.box)))).toEqual([]);
  expect(nodes.filter(({ box, label }) => label.right > box.right || label.height < 11)).toEqual(
    [],
  );
  expect((await page.locator('.graph').boundingBox()).height).toBeLessThan(900);

  // The one reader that matters keeps a node of its own, and none is lost.
  expect(await edgesOf(page, '.unsafe')).toContain('query107.ts:1 → model with tools');
  expect(await page.locator('.titled:has(> h4:text("Readers")) .place').count()).toBe(120);
});

test('a group leads to its members', async () => {
  const page = await open(render(folderWith(), { ...EMPTY, columns: [crowdedColumn(2)] }));
  await page.click('.node.sink:has-text("API response")');
  expect(await shown(page, ':target > .sink-path > summary')).toHaveLength(14);
  expect(await page.locator(':target > .sink-path:has(.excerpt)').count()).toBe(10);
});

test('draws a column that nothing uses, and views that read each other', async () => {
  const readers = [reader('a.ts', { via: ['x', 'y'] }), reader('b.ts', { via: ['y', 'x'] })];
  const page = await open(
    render(folderWith(), { ...EMPTY, columns: [column({}), column({ readers })] }),
  );
  expect(await page.locator('#column-1 .node').count()).toBe(1);
  expect(await edgesOf(page, '')).toHaveLength(6);
});
