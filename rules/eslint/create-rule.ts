import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AST, Rule, SourceCode } from 'eslint';
import { createSyncFn, type Syncify } from 'synckit';
import { lineStartsOf, type Location } from '../../analyzers/location.js';
import type { Finding } from '../../analyzers/report.js';
import { packageFile } from '../package-info.js';
import type { RuleInfo } from '../suppression-findings.js';
import { eslintNameOf } from '../suppressions.js';
import type { lintFile } from './lint-file.js';
import type { FileResult } from './session.js';

/** ESLint's rules are synchronous and the analysis is not, so it runs in a worker. */
let lintInWorker: Syncify<typeof lintFile> | undefined;
/** All rules share one request for each file. */
const results = new WeakMap<object, FileResult>();

/** `page` is the rule whose documentation covers this one. */
export function createRule({ name, description }: RuleInfo, page = name): Rule.RuleModule {
  return {
    meta: {
      type: 'problem',
      docs: { description, recommended: true, url: packageFile(`docs/rules/${page}.md`).href },
      hasSuggestions: true,
      schema: [],
      messages: {
        finding: '{{text}}',
        suggestion: '{{text}}',
        failure: 'trustlint could not check this file. {{text}}',
      },
    },
    create: (context) => ({
      Program(program): void {
        let result = results.get(program);
        if (!result) {
          result = lint(context);
          results.set(program, result);
          // Only the first rule to run says so.
          if (result.failure !== undefined) {
            const loc = { line: 1, column: 0 };
            context.report({ loc, messageId: 'failure', data: { text: result.failure } });
          }
        }
        for (const finding of result.findings) {
          if (eslintNameOf(finding) === name) report(context, finding);
        }
      },
    }),
  };
}

function lint({ cwd, physicalFilename, sourceCode }: Rule.RuleContext): FileResult {
  lintInWorker ??= createSyncFn(fileURLToPath(new URL('./worker.js', import.meta.url)));
  return lintInWorker(resolve(cwd, physicalFilename), sourceCode.text, cwd);
}

function report(context: Rule.RuleContext, finding: Finding): void {
  const { sourceCode } = context;
  const [start, end] = rangeOf(sourceCode, finding);
  context.report({
    loc: { start: sourceCode.getLocFromIndex(start), end: sourceCode.getLocFromIndex(end) },
    messageId: 'finding',
    data: { text: finding.message },
    suggest: finding.suggestions
      .filter(({ file }) => file === finding.file)
      .map((suggestion) => ({
        messageId: 'suggestion',
        data: { text: suggestion.description },
        fix: (fixer) =>
          fixer.replaceTextRange(rangeOf(sourceCode, suggestion), suggestion.replacement),
      })),
  });
}

/** Goes by offset, since ESLint also ends a line at U+2028 and U+2029. */
function rangeOf({ text }: SourceCode, at: Location): AST.Range {
  const lineStarts = lineStartsOf(text.replace(/\r(?!\n)/g, '\n'));
  const offsetOf = (line: number, column: number): number =>
    (lineStarts[line - 1] ?? 0) + column - 1;
  return [offsetOf(at.line, at.column), offsetOf(at.endLine, at.endColumn)];
}
