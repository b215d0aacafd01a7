import type { ActionRole } from '../../libraries/library.js';
import { describeByName, unnamed } from '../libraries/actions-by-name.js';
import { select } from '../libraries/selectors.js';
import { isScopedClient, type RoleScope } from '../libraries/templates.js';

export function applyAction(scope: RoleScope, role: ActionRole): void {
  const { run, site, args, atom, library } = scope;
  if (!run.isDriven) return;
  if (library.isDeclared) {
    run.emit(site, describeByName(atom.name, unnamed(args), args));
    return;
  }
  const identities = select(scope, role.identity, true);
  const encoded = unnamed(select(scope, role.encodedMessage));
  run.emit(site, {
    kind: 'action',
    form: 'modelled',
    name: role.what,
    what: role.what,
    isPrivileged: true,
    moves: role.moves,
    recipients: [
      ...select(scope, role.recipient),
      ...describeByName('send', encoded, []).recipients,
    ],
    amounts: select(scope, role.amount),
    pointers: select(scope, role.pointer, true),
    identities,
    idempotencyKeys: select(scope, role.idempotencyKey, true),
    args,
    isScopedClient: isScopedClient(atom),
  });
}
