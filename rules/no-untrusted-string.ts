import type { Coercion } from '../analyzers/flow/effects.js';
import type { Project } from '../analyzers/project/project.js';
import type { Suggestion } from '../analyzers/report.js';
import { type Misuse, misusedWrappers } from '../analyzers/text/coercions.js';
import { locationOf } from '../analyzers/values/site.js';
import type { Rule } from './rule.js';

const USES: Record<Coercion, string> = {
  template: 'put in a template',
  concatenation: 'joined to a string',
  conversion: 'converted to a string',
  join: 'joined with the rest of its array',
  json: 'serialised',
  jsx: 'rendered as a JSX child',
  cast: 'cast away',
  field: 'read through its private field',
};

export const noUntrustedString: Rule = {
  name: 'no-untrusted-string',
  description: 'An `Untrusted` value must be unwrapped for its sink and never used as a string.',
  severity: 'error',
  check: ({ graph, project }) =>
    misusedWrappers(graph).map((misuse) => ({
      at: locationOf(misuse.site),
      problem: `An \`Untrusted\` value is ${USES[misuse.how]}. That throws at run time, or takes an attacker's text out with no encoding for its sink.`,
      fix: 'Unwrap it with the method for the sink, such as `forDisplay()` or `forStorage()`.',
      trace: misuse.trace,
      suggestions: misuse.isDirect ? unwrapsFor(misuse, project) : [],
    })),
};

function unwrapsFor({ site, how }: Misuse, project: Project): Suggestion[] {
  const code = project.textOf(site.file.path).slice(site.start, site.end);
  if (!/^[\w$.?![\]]+$/.test(code)) return [];
  const unwraps = [
    ['forDisplay', 'Unwrap it for a screen, HTML or markdown.'],
    ['forModelContextWithoutTools', 'Unwrap it for a model that holds no tools.'],
  ] as const;
  return unwraps.slice(0, how === 'jsx' ? 1 : 2).map(([method, description]) => ({
    ...locationOf(site),
    description,
    replacement: `${code}.${method}()`,
  }));
}
