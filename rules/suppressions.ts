import { lineStartsOf, locate, type Location } from '../analyzers/location.js';
import type { Project } from '../analyzers/project/project.js';
import type { Finding } from '../analyzers/report.js';

export const PLUGIN_PREFIX = 'trustlint/';
/** ESLint has one severity per rule, so findings about inferred text need a name of their own. */
export const INFERRED_RULE = 'no-inferred-model-context';

const DIRECTIVE =
  /^[\s*]*(trustlint|eslint)-(disable-next-line|disable-line|disable|enable)(?=\s|$)([^]*)$/;
const REASON_SEPARATOR = /\s-{2,}(?:\s|$)/;
const SCHEMA_COMMENT = /(?:--|\/\/)([ \t]*trustlint-disable.*)/g;

/** A comment that silences findings. */
export interface Directive {
  at: Location;
  tool: 'trustlint' | 'eslint';
  rules: string[];
  reason: string;
  /** Why it silences nothing, when it is malformed. */
  fault?: string;
  covers(rule: string, at: Location): boolean;
}

interface Comment {
  at: Location;
  tool: string;
  action: string;
  names: string[];
  reason: string;
}

export function directivesOf(project: Project): Directive[] {
  const inScripts = [...project.modules].map(([file, { directives, lineStarts }]) =>
    directives.flatMap(({ text, start, end }) =>
      parseComment(text, locate(file, lineStarts, start, end)).filter(
        (comment) => !needsBlock(comment) || project.textOf(file).startsWith('/*', start),
      ),
    ),
  );
  const inSchemas = project.schemaFiles.map((file) => schemaComments(file, project.textOf(file)));
  return [...inScripts, ...inSchemas].flatMap((comments) =>
    comments.flatMap((comment, index) => directiveOf(comment, comments.slice(index + 1))),
  );
}

export function eslintNameOf(finding: Pick<Finding, 'rule' | 'inferred'>): string {
  const isInferredContext = finding.inferred && finding.rule === 'no-untrusted-model-context';
  return isInferredContext ? INFERRED_RULE : finding.rule;
}

export function silences(directive: Directive, finding: Finding): boolean {
  if (directive.fault !== undefined || directive.at.file !== finding.file) return false;
  // An ESLint comment must name the rule as ESLint does, or the editor and the CLI would disagree.
  const names = [eslintNameOf(finding), ...(directive.tool === 'trustlint' ? [finding.rule] : [])];
  return names.some((name) => directive.rules.includes(name) && directive.covers(name, finding));
}

function schemaComments(file: string, text: string): Comment[] {
  if (!text.includes('trustlint-disable')) return [];
  const lineStarts = lineStartsOf(text);
  return [...text.matchAll(SCHEMA_COMMENT)].flatMap(({ 0: whole, 1: body = '', index }) =>
    parseComment(body, locate(file, lineStarts, index, index + whole.length)),
  );
}

function parseComment(text: string, at: Location): Comment[] {
  const [, tool, action, rest = ''] = DIRECTIVE.exec(text) ?? [];
  if (tool === undefined || action === undefined) return [];
  const [list = '', ...reason] = rest.split(REASON_SEPARATOR);
  const names = list.split(/[\s,'"]+/).filter((name) => name !== '');
  return [{ at, tool, action, names, reason: reason.join(' -- ').trim() }];
}

/** ESLint ignores these in a `//` comment. */
function needsBlock({ tool, action }: Comment): boolean {
  return tool === 'eslint' && (action === 'disable' || action === 'enable');
}

function directiveOf(comment: Comment, later: Comment[]): Directive[] {
  const { at, action, names, reason } = comment;
  const tool = comment.tool === 'eslint' ? 'eslint' : 'trustlint';
  const rules = names
    .filter((name) => tool === 'trustlint' || name.startsWith(PLUGIN_PREFIX))
    .map((name) => name.replace(PLUGIN_PREFIX, ''));
  if (tool === 'eslint' && (action === 'enable' || rules.length === 0)) return [];

  const covers = (rule: string, target: Location): boolean => {
    if (action === 'disable-next-line') return target.line === at.endLine + 1;
    if (action === 'disable-line') return target.line === at.line;
    const end = later.find((other) => enables(other, rule));
    return startsAfter(target, at) && !(end && startsAfter(target, end.at));
  };
  return [{ at, tool, rules, reason, covers, fault: faultOf(comment) }];
}

function faultOf({ tool, action, names, reason }: Comment): string | undefined {
  if (tool === 'eslint') return undefined;
  if (action !== 'disable-next-line') return `trustlint-${action} is not a directive`;
  if (names.length === 0) return 'This suppression names no rule';
  return reason === '' ? 'This suppression gives no reason' : undefined;
}

function enables({ tool, action, names }: Comment, rule: string): boolean {
  const namesRule = names.length === 0 || names.includes(PLUGIN_PREFIX + rule);
  return tool === 'eslint' && action === 'enable' && namesRule;
}

function startsAfter(a: Location, b: Location): boolean {
  return (a.line - b.line || a.column - b.column) > 0;
}
