import { flatMap } from '../../collections.js';
import {
  type DataHost,
  OWN_STORE,
  type QueryRole,
  type QueryRun,
  type SchemaRole,
} from '../../libraries/data-layer.js';
import { testFact } from '../../values/facts.js';
import { hashText, mix } from '../../values/identity.js';
import { joinAll } from '../../values/join.js';
import { recordLabel } from '../../values/labels.js';
import { chainOf, entriesOf, stringsOf } from '../../values/read.js';
import { identifiesSession, selectionOf } from '../../values/selections.js';
import { encloses, type Site, siteOf } from '../../values/site.js';
import type { Atom, LibraryAtom, Value } from '../../values/types.js';
import { atomsOf, labelled, single, UNKNOWN } from '../../values/value.js';
import type { Activation } from '../activation.js';
import type { RoleScope } from '../libraries/templates.js';
import { coerce } from '../operations/text.js';
import { hostOf } from './data-host.js';
import { resultOf } from './rows.js';

/** In characters: how far apart the statements that build one query may lie and still be reported as one span. */
const MAX_SPAN = 1200;

/** The aliases that models give to a query that is being built. */
const BUILDERS = ['$query', '$builder'];

export function isLazyQuery(atom: Atom): atom is LibraryAtom {
  return (
    atom.kind === 'library' &&
    atom.state.roles.some(({ role }) => role.is === 'query' && role.isLazy)
  );
}

export function runLazyQuery(
  run: Activation,
  atom: LibraryAtom,
  awaitedAt: Site,
  isDiscarded = false,
): Value {
  const site = chainOf(atom).findLast(({ call }) => call)?.call?.site;
  const results = flatMap(atom.state.roles, ({ role, library }) => {
    if (role.is !== 'query' || !site) return [];
    const scope = { run, site, library, atom, args: [], receiver: single(atom), isDiscarded };
    return runQuery(scope, role, awaitedAt) ?? [];
  });
  return results.length > 0 ? joinAll(results) : UNKNOWN;
}

export function runQuery(scope: RoleScope, role: QueryRole, ranAt = scope.site): Value | undefined {
  const { run, atom } = scope;
  const host = hostOf(scope);
  const key = mix(mix(atom.id, Number(scope.isDiscarded)), hashText(host.catalogue.folder));
  const { queryRuns, columns } = run.program;
  columns.noteQuery(run.frame);
  const outcome = queryRuns.has(key) ? queryRuns.get(key) : role.read(chainOf(atom), host);
  queryRuns.set(key, outcome);
  return outcome && emitQueries(scope, host, outcome, ranAt);
}

function emitQueries(
  scope: RoleScope,
  { catalogue }: DataHost,
  outcome: QueryRun,
  ranAt: Site,
): Value {
  const { run, atom } = scope;
  const statement = statementOf(atom);
  const site = spanOf(atom, statement?.site, scope.site);
  const isScoped = outcome.isScoped ?? isScopedHandle(atom, outcome);
  const main = outcome.queries.find(({ row }) => row) ?? outcome.queries[0];
  let returned = UNKNOWN;
  for (const [index, query] of outcome.queries.entries()) {
    const key = mix(statement?.id ?? hashText(query.table?.name ?? ''), index);
    const selection = selectionOf(site, query, [], isScoped, key);
    const isMain = query === main;
    const rows = { run, catalogue, query, selection, key };
    const result = isMain ? resultOf(rows, outcome) : UNKNOWN;
    if (isMain) returned = result;
    if (isMain && outcome.callback) {
      const { value, params } = outcome.callback;
      const given = resultOf(rows, { ...outcome, result: params });
      run.defer(value, [...(given.items ?? [])], site);
    }
    for (const { value } of query.writes) {
      for (const it of value.params) coerce(run, it, 'json', site);
    }
    const text = statement?.id;
    run.emit(site, { kind: 'query', catalogue, query, selection, result, text, ranAt });
    if (isMain && outcome.throwsIfMissing && run.isDriven) {
      run.assume([testFact(labelled(UNKNOWN, [recordLabel(selection)]), true, site)]);
    }
  }
  return returned;
}

/** A client that was made for one caller, or over a store that is, reaches only their rows. */
function isScopedHandle(atom: LibraryAtom, outcome: QueryRun): boolean {
  const chain = chainOf(atom);
  const maker = chain.find(({ call }) => call);
  const { args = [], isTagged = false } = maker?.call ?? {};
  const isQuery = maker === atom || isTagged || (maker !== undefined && isLazyQuery(maker));
  const credentials = outcome.credentials ?? (isQuery ? [] : args);
  const steps = [...chain, ...flatMap(credentials, (it) => atomsOf(it, 'library'))];
  return identifiesSession(credentials) || steps.some(({ state }) => state.isAt(OWN_STORE));
}

/** The longest piece of SQL that the path was given. */
function statementOf(atom: LibraryAtom): { id: number; site: Site } | undefined {
  const candidates = flatMap(chainOf(atom), ({ call }) => {
    const [first] = call?.args ?? [];
    if (!call || !first) return [];
    const texts = flatMap([first, ...entriesOf(first).map(([, it]) => it)], stringsOf);
    return texts
      .filter((it) => /^\s*(?:select|insert|update|delete|with|replace)\s/i.test(it))
      .map((text) => ({ text, site: call.site }));
  });
  const [longest] = candidates.sort((a, b) => b.text.length - a.text.length);
  return longest && { id: hashText(longest.text), site: longest.site };
}

/**
 * From where the query is begun to where it is run, if those are near each other. Otherwise it is
 * where the query is built, since a helper that pages through rows runs many of them.
 */
function spanOf(atom: LibraryAtom, statement: Site | undefined, end: Site): Site {
  const steps = flatMap(chainOf(atom), (step) =>
    step.call && isBuilder(step) ? step.call.site : [],
  );
  const first = statement ?? steps[0];
  if (!first || encloses(end, first)) return end;
  const isNear = ({ file, end: last }: Site): boolean =>
    file === first.file && first.start < last && last - first.start <= MAX_SPAN;
  if (isNear(end)) return siteOf(end.file, { start: first.start, end: end.end });
  return steps.findLast((it) => encloses(it, first)) ?? first;
}

function isBuilder(step: LibraryAtom): boolean {
  return BUILDERS.some((alias) => step.state.isAt(alias)) || isLazyQuery(step);
}

export function applySchema(scope: RoleScope, role: SchemaRole): void {
  const { definedSchemas } = scope.run.program;
  if (definedSchemas.has(scope.atom.id)) return;
  definedSchemas.add(scope.atom.id);
  role.define(chainOf(scope.atom), hostOf(scope));
}
