import { readFileSync } from 'node:fs';
import { test } from 'vitest';
import { expectMarked } from '../support/marked.js';

const page = readFileSync(new URL('../../docs/library-models.md', import.meta.url), 'utf8');

function firstBlock(language) {
  return page.split(`\`\`\`${language}\n`)[1].split('```')[0];
}

test('the example in the docs reports the lines that it says', () =>
  expectMarked({
    'trustlint.config.json': firstBlock('json'),
    'desk.ts': firstBlock('ts').replaceAll('// no-', '// expect: no-'),
  }));
