import { describe } from 'vitest';
import { CANCEL, gives } from './shop.js';

const KINDS = ['open', 'paid', 'sent', 'lost', 'held'];

const guardWith = (lastOwner) => ({
  helpers: `async function assertMay(user, kind, id) {
    ${KINDS.map(
      (kind) => `if (kind === '${kind}') {
        if (user.role === 'admin') return;
        const where = { id, status: '${kind}', customerId: ${kind === 'held' ? lastOwner : 'user.customerId'} };
        if (!(await prisma.order.findFirst({ where }))) throw new Error('forbidden');
        return;
      }`,
    ).join('\n')}
    throw new Error('unknown');
  }`,
  body: `await assertMay(session, input.kind, input.orderId); ${CANCEL}`,
});

const includeWith = (options) => ({
  helpers: `
    import { DataTypes, Sequelize } from 'sequelize';
    const db = new Sequelize('postgres://');
    const Farm = db.define('Farm', { userId: DataTypes.STRING });
    const Herd = db.define('Herd', { farmId: DataTypes.STRING });
    Herd.belongsTo(Farm, { as: 'farm', foreignKey: 'farmId' });`,
  body: `
    const include = [{ model: Farm, as: 'farm', where: { userId: session.userId }, ${options} }];
    if (!(await Herd.findOne({ where: { id: input.herdId }, include }))) return;
    await Herd.destroy({ where: { id: input.herdId } });`,
});

const proxyWith = (account) => ({
  helpers: `const lazily = (open) =>
    new Proxy({}, { get: (_, method) => async (...args) => (await open())[method](...args) });`,
  body: `await lazily(() => vendor.connect(${account})).deleteFolder(input.folderId);`,
});

describe('tied to the session', () =>
  gives([], {
    'by a guard with an arm for each kind': guardWith('user.customerId'),
    'by an include with a filter': includeWith(''),
    'by a required include': includeWith('required: true'),
    "by a proxy for the session's client": proxyWith('session.accountId'),
  }));

describe('not tied', () =>
  gives(['require-ownership-check'], {
    'when one arm of a long guard lacks the owner': guardWith('undefined'),
    'by an optional include': includeWith('required: false'),
    'by a proxy for a shared client': proxyWith('process.env.ACCOUNT'),
  }));
