import type { Expression, Statement, SwitchCase } from '../../lower/ir.js';
import { TRUE_ATOM } from '../../values/atoms.js';
import { dispatchFact } from '../../values/facts.js';
import { onlyConstant } from '../../values/read.js';
import type { Value } from '../../values/types.js';
import { UNDEFINED } from '../../values/value.js';
import type { Activation } from '../activation.js';
import { compare, isToolName } from '../conditions/comparisons.js';
import { split } from '../conditions/conditions.js';
import { withTags } from '../types/declared-labels.js';
import { noteEmptiness } from '../conditions/emptiness.js';
import { addsSessionsFilter } from '../conditions/optional-owners.js';
import { executeTry } from './exceptions.js';
import { jump, leave, withJumps } from './jumps.js';
import { executeEach, executeLoop } from './loops.js';
import { narrowToConstant } from '../conditions/narrowing.js';
import { assumeToolRequest } from '../roles/rpc-tools.js';
import { isLazyQuery } from '../roles/queries.js';
import { State } from '../state.js';

type StatementOf<Kind extends Statement['kind']> = Extract<Statement, { kind: Kind }>;

export function execute(run: Activation, statement: Statement): void {
  switch (statement.kind) {
    case 'expression':
      run.evaluate(statement.value);
      break;
    case 'declare':
      declare(run, statement);
      break;
    case 'return':
      executeReturn(run, statement);
      break;
    case 'throw':
      run.raise(run.evaluate(statement.value));
      run.state = State.dead();
      break;
    case 'if':
      executeIf(run, statement);
      break;
    case 'loop':
      executeLoop(run, statement);
      break;
    case 'each':
      executeEach(run, statement);
      break;
    case 'switch':
      executeSwitch(run, statement);
      break;
    case 'try':
      executeTry(run, statement);
      break;
    case 'labelled':
      withJumps(run, 'block', [statement.label], () => {
        run.execute(statement.body);
      });
      break;
    case 'break':
    case 'continue':
      jump(run, statement.kind, statement.label);
  }
}

function declare(run: Activation, statement: StatementOf<'declare'>): void {
  const { target, type, tags } = statement;
  const site = run.site(statement);
  let value = statement.value ? run.conformToType(run.evaluate(statement.value), type) : UNDEFINED;
  if (tags) {
    const name = 'slot' in target ? run.frame.callee.def.slots[target.slot] : undefined;
    value = withTags(value, tags, site, name ?? 'a variable');
  }
  run.assign(target, value, site);
}

function executeIf(run: Activation, statement: StatementOf<'if'>): void {
  if (addsSessionsFilter(run, statement)) {
    run.execute(statement.whenTrue);
    return;
  }
  run.region = run.site(statement);
  const [whenTrue, whenFalse] = run.branch(statement.test);
  run.region = undefined;
  const isCertain = whenTrue.isDead || whenFalse.isDead;
  if (!isCertain) run.uncertainty++;
  run.state = whenTrue;
  run.execute(statement.whenTrue);
  const afterTrue = run.state;
  run.state = whenFalse;
  run.execute(statement.whenFalse);
  if (run.isDriven) noteEmptiness(afterTrue, run.state);
  run.state = afterTrue.merge(run.state);
  if (!isCertain) run.uncertainty--;
}

function executeSwitch(run: Activation, { value, cases }: StatementOf<'switch'>): void {
  const subject = run.evaluate(value);
  const entries = cases.map((_, index) => enterCase(run, value, subject, cases, index));
  const unmatched = run.state;
  run.state = State.dead();
  withJumps(run, 'switch', [], () => {
    cases.forEach((clause, index) => {
      run.state = run.state.merge(entries[index] ?? unmatched);
      run.execute(clause.body);
    });
    if (!entries.includes(undefined)) run.state = run.state.merge(unmatched);
  });
}

/** Gives the state in which the case matches, and leaves the one in which it does not. */
function enterCase(
  run: Activation,
  written: Expression,
  subject: Value,
  cases: readonly SwitchCase[],
  index: number,
): State | undefined {
  const clause = cases[index];
  if (!clause?.test) return undefined;
  if (run.state.isDead) return State.dead();
  const tested = run.evaluate(clause.test);
  if (isToolName(subject)) return enterToolCase(run, cases, index, tested);
  const isGuardSwitch = subject.atoms.every(({ id }) => id === TRUE_ATOM.id);
  const site = run.site(clause.test);
  const matches = isGuardSwitch ? tested : compare(run, '===', subject, tested, site);
  const [whenTrue, whenFalse] = split(run, matches, site);
  narrowToConstant(whenTrue, written, tested);
  assumeToolRequest(run, written, clause.test, whenTrue);
  run.state = whenFalse;
  return whenTrue;
}

/** Names that share a body are one handler, which the last of them enters. */
function enterToolCase(
  run: Activation,
  cases: readonly SwitchCase[],
  index: number,
  tested: Value,
): State {
  const clause = cases[index];
  const fallsThrough = clause?.body.length === 0 && cases[index + 1]?.test !== undefined;
  if (!clause || fallsThrough) return State.dead();
  const unmatched = run.state.fork();
  run.assume([dispatchFact(String(onlyConstant(tested)?.value ?? 'tool'), run.site(clause))]);
  const entered = run.state;
  run.state = unmatched;
  return entered;
}

function executeReturn(run: Activation, statement: StatementOf<'return'>): void {
  const { def } = run.frame.callee;
  const site = run.site(statement);
  const value = statement.value ? run.evaluate(statement.value, def.isAsync) : UNDEFINED;
  // A query that a tool returns unawaited is still that tool's deed, under its checks.
  const isRun = def.isAsync || (value.atoms.some(isLazyQuery) && run.program.toolHandlers.has(def));
  leave(run, isRun ? run.awaited(value, site) : value, site);
}
