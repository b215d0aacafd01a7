import type { Statement } from '../../lower/ir.js';
import type { Activation } from '../activation.js';
import { State } from '../state.js';

type Try = Extract<Statement, { kind: 'try' }>;

export function executeTry(run: Activation, statement: Try): void {
  const { finalizer } = statement;
  if (!finalizer) {
    executeAndCatch(run, statement);
    return;
  }
  run.jumps.push({
    kind: 'block',
    labels: [],
    broken: State.dead(),
    continued: State.dead(),
    finalizer,
  });
  const { thrown, state } = run.attempt(() => {
    executeAndCatch(run, statement);
  });
  run.jumps.pop();

  const completed = run.state;
  run.state = state;
  run.uncertainty++;
  run.execute(finalizer);
  run.uncertainty--;
  if (!run.state.isDead) run.raise(thrown);
  run.state = completed;
  run.execute(finalizer);
}

function executeAndCatch(run: Activation, statement: Try): void {
  const { body, handler } = statement;
  if (!handler) {
    run.execute(body);
    return;
  }
  run.uncertainty++;
  const { thrown, state } = run.attempt(() => {
    run.execute(body);
  });
  const completed = run.state;
  run.state = state;
  if (handler.target) run.assign(handler.target, thrown, run.site(statement));
  run.execute(handler.body);
  run.state = completed.merge(run.state);
  run.uncertainty--;
}
