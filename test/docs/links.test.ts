import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { pagesIn, ROOT, tokensOf } from './pages.js';

const PAGES = ['.', 'docs', 'docs/rules', 'examples/refund-agent'].flatMap(pagesIn);

/** As GitHub makes them. */
function anchorsOf(page) {
  return tokensOf(page, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

function resolves(page, href) {
  const [path, anchor] = href.split('#');
  const target = path === '' ? page : posix.join(posix.dirname(page), path);
  return existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor));
}

test.each(PAGES)('the relative links of %s resolve', (page) => {
  const broken = tokensOf(page, 'link', 'image')
    .map(({ href }) => href)
    .filter((href) => !/^\w+:/.test(href) && !resolves(page, href));
  expect(broken).toEqual([]);
});
