import type { Role } from '../../libraries/library.js';
import { approvedFact } from '../../values/facts.js';
import { deriveAll } from '../../values/labels.js';
import type { Value } from '../../values/types.js';
import { labelled, labelsInAll, NEVER, UNKNOWN } from '../../values/value.js';
import { instantiate, type RoleScope } from '../libraries/templates.js';
import { State } from '../state.js';
import { applyAction } from './actions.js';
import { applyCallback } from './callbacks.js';
import { applyModel } from './models.js';
import { applySchema, runQuery } from './queries.js';
import { applyPublish, applySubscribe } from './queues.js';
import { applyRequest } from './requests.js';
import { applyEncoder, applySink, applySource } from './text.js';
import { applyHostedTool, applyTool } from './tools.js';
import { applyValidator } from './validators.js';

/** Gives the call's result, if the role decides it. */
export function applyRole(scope: RoleScope, role: Role): Value | undefined {
  const { run, site, args } = scope;
  switch (role.is) {
    case 'source':
      return applySource(scope, role);
    case 'model':
      return applyModel(scope, role);
    case 'tool':
      return applyTool(scope, role);
    case 'hostedTool':
      return applyHostedTool(scope, role);
    case 'callback':
      return applyCallback(scope, role);
    case 'subscribe':
      return applySubscribe(scope, role);
    case 'validator':
      return applyValidator(scope, role);
    case 'encoder':
      return applyEncoder(scope, role);
    case 'request':
      return applyRequest(scope, role);
    case 'query':
      return role.isLazy ? undefined : runQuery(scope, role);
    case 'measure':
      return labelled(UNKNOWN, deriveAll(labelsInAll([scope.receiver, ...args]), 'measured'));
    case 'exit':
      run.state = State.dead();
      return NEVER;
    case 'action':
      applyAction(scope, role);
      break;
    case 'sink':
      applySink(scope, role);
      break;
    case 'publish':
      applyPublish(scope, role);
      break;
    case 'schema':
      applySchema(scope, role);
      break;
    case 'gate':
      run.assume([approvedFact(site)]);
      break;
    case 'value':
    case 'mutator':
  }
  return role.result === undefined ? undefined : instantiate(scope, role.result);
}
