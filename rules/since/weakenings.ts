import { isDeepStrictEqual } from 'node:util';
import { compareLocations, type Location } from '../../analyzers/location.js';
import { type Config, CONFIG_FILE } from '../../analyzers/project/config.js';
import { locateMention } from '../../analyzers/project/mention.js';
import type { Project } from '../../analyzers/project/project.js';
import { allRules } from '../all-rules.js';
import { columnName, locationOf } from '../report-parts.js';
import type { Comparison, Version, Weakening } from './changes.js';
import { introduced } from './introduced.js';

const STRENGTHS = ['off', 'warning', 'error'];
const CHECKED_TAG = /@(untrusted|proposal|authori[sz]er|privileged)\b/g;
const GATE_TAG = /@humanGated\b/g;

/** `before` is the config that the merge base held; `unread` its files that are now left out. */
export function weakenings(comparison: Comparison, before: Config, unread: string[]): Weakening[] {
  return [
    ...newSuppressions(comparison),
    ...newEscapeHatches(comparison),
    ...configWeakenings(before, comparison.head.project),
    ...removedLabels(comparison),
    ...changedTags(comparison),
    ...unread.map((file) =>
      weakening('ignore', locateMention(file, '', ''), `${file} is no longer analysed`),
    ),
  ].sort(compareLocations);
}

function weakening(kind: Weakening['kind'], at: Location, note: string): Weakening {
  return { ...locationOf(at), kind, note };
}

function newSuppressions(comparison: Comparison): Weakening[] {
  return introduced(comparison, ({ report }) =>
    report.suppressions.flatMap((at) =>
      at.rules.map((rule) => {
        const note = `${rule} is suppressed: ${at.reason || 'no reason is given'}`;
        return { at, kind: rule, gist: '', value: weakening('suppression', at, note) };
      }),
    ),
  );
}

function newEscapeHatches(comparison: Comparison): Weakening[] {
  return introduced(comparison, ({ report }) =>
    report.escapeHatches.map((at) => {
      const note = `untrusted text is unwrapped by ${at.method}`;
      return { at, kind: at.method, value: weakening('escape-hatch', at, note) };
    }),
  );
}

function configWeakenings(before: Config, project: Project): Weakening[] {
  const now = project.config;
  const inConfig = (kind: Weakening['kind'], mention: string, note: string): Weakening =>
    weakening(kind, locateMention(CONFIG_FILE, project.textOf(CONFIG_FILE), mention), note);
  const ignores = now.ignore
    .filter((pattern) => !before.ignore.includes(pattern) && !pattern.startsWith('!'))
    .map((pattern) => inConfig('ignore', pattern, `"${pattern}" is now ignored`));
  const rules = allRules.flatMap(({ name, severity }) => {
    const was = before.rules[name] ?? severity;
    const is = now.rules[name] ?? severity;
    const isWeaker = STRENGTHS.indexOf(is) < STRENGTHS.indexOf(was);
    return isWeaker ? [inConfig('rule', name, `${name} went from ${was} to ${is}`)] : [];
  });
  const entries = (['proposals', 'sources', 'actions'] as const).flatMap((key) =>
    before[key]
      .filter((entry) => !now[key].includes(entry))
      .map((entry) => inConfig('declaration', key, `"${entry}" was removed from ${key}`)),
  );
  // A new model can hide a flow too, by calling something an encoder.
  const libraries = isDeepStrictEqual(before.libraries, now.libraries)
    ? []
    : [inConfig('declaration', 'libraries', 'the library models changed')];
  return [...ignores, ...rules, ...entries, ...libraries];
}

function removedLabels({ base, head }: Comparison): Weakening[] {
  const declaredIn = ({ report }: Version): string[] =>
    report.columns.filter(({ label }) => label === 'declared').map(columnName);
  const kept = declaredIn(head);
  const at = locateMention(CONFIG_FILE, '', '');
  return declaredIn(base)
    .filter((name) => !kept.includes(name))
    .map((name) => weakening('label', at, `${name} is no longer a labelled column`));
}

/** Tags that were removed from code that is still there, and new human gates. */
function changedTags(comparison: Comparison): Weakening[] {
  const { base, head, renames } = comparison;
  const countIn = (project: Project, file: string, tag: RegExp): number =>
    project.textOf(file).match(tag)?.length ?? 0;
  const totalIn = ({ project }: Version, tag: RegExp): number =>
    [...project.modules].reduce(
      (total, [file, { tags }]) => total + (tags.length > 0 ? countIn(project, file, tag) : 0),
      0,
    );
  const oldPaths = new Map([...renames].map(([from, to]) => [to, from]));
  const filesWhere = (tag: RegExp, sign: number): string[] => {
    // Tags that only moved between files leave the total alone.
    if (Math.sign(totalIn(head, tag) - totalIn(base, tag)) !== sign) return [];
    return [...head.project.modules.keys()].filter((file) => {
      const before = countIn(base.project, oldPaths.get(file) ?? file, tag);
      return Math.sign(countIn(head.project, file, tag) - before) === sign;
    });
  };
  const inFile = (file: string, mention: string, note: string): Weakening =>
    weakening('declaration', locateMention(file, head.project.textOf(file), mention), note);
  return [
    ...filesWhere(CHECKED_TAG, -1).map((file) =>
      inFile(file, '', 'an @untrusted, @proposal, @authoriser or @privileged tag was removed'),
    ),
    ...filesWhere(GATE_TAG, 1).map((file) =>
      inFile(file, '@humanGated', 'a @humanGated tag was added'),
    ),
  ];
}
