import { beforeAll, expect, test } from 'vitest';
import { analyseAndRun, sink, SOURCE } from './probes.js';

const PROBE = /\b(flows|clean)\(/g;

/**
 * One test for each form of the language. A form is the body of an async function, in which `text`
 * is untrusted, or a set of files with that body as `body`. The analysis must report each
 * `flows(…)` and no `clean(…)`. The form is also run, which shows that those answers are true.
 */
export function testForms(table) {
  const forms = Object.entries(table).map(([name, form]) => ({ name, ...programOf(form) }));
  let results;
  beforeAll(async () => {
    results = await analyseAndRun(forms.map(({ files }) => files));
  });
  forms.forEach(({ name, probes }, index) => {
    test(name, () => {
      const { error, marked, reported } = results[index];
      const flowing = probes.filter((id) => id.startsWith('flows'));
      expect(error).toBeUndefined();
      expect(flowing.length, 'has a flowing probe').toBeGreaterThan(0);
      expect(flowing.length, 'has a clean probe').toBeLessThan(probes.length);
      expect(new Set(marked), 'when it is run').toEqual(new Set(flowing));
      const wrong = [
        ...flowing.filter((id) => !reported.includes(id)),
        ...reported.filter((id) => !flowing.includes(id)),
      ];
      expect(wrong.join(', '), 'probes that the analysis gets wrong').toBe('');
    });
  });
}

function programOf(form) {
  const { top = '', body, ...others } = typeof form === 'string' ? { body: form } : form;
  const main = [
    `import { source } from './source.mjs';`,
    top,
    `export async function main() {\nconst text = source();\n${body}\n}`,
  ].join('\n');
  const probes = [];
  const withSinks = (code) =>
    code.replace(PROBE, (_, kind) => {
      probes.push(`${kind} ${probes.length + 1}`);
      return sink(probes.at(-1));
    });
  const files = Object.entries({ 'main.mjs': main, 'source.mjs': SOURCE, ...others });
  return {
    files: Object.fromEntries(files.map(([file, code]) => [file, withSinks(code)])),
    probes,
  };
}
