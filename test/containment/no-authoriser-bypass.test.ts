import { describe } from 'vitest';
import { gives, OWN_ORDER } from './shop.js';

const files = {
  'orders.ts': `
    import { PrismaClient } from '@prisma/client';
    export const db = new PrismaClient();
    export const removeOrder = (id) => db.order.delete({ where: { id } });
    export const removeLine = (id, customerId) => db.line.deleteMany({ where: { id, order: { customerId } } });`,
  'authorise.ts': `
    import { db, removeOrder } from './orders';
    export async function authoriseRemoval(session, proposal) {
      const order = await db.order.findUnique({ where: { id: proposal.orderId } });
      if (order?.customerId !== session.customerId) return 'refused';
      await removeOrder(order.id);
    }`,
  'staff.ts': `
    import { removeOrder } from './orders';
    export const DELETE = async (request) => removeOrder((await request.json()).id);`,
};
const IMPORTS = `
  import { authoriseRemoval } from './authorise';
  import { removeLine, removeOrder } from './orders';`;
const beside = (body, helpers = '') => ({ files, helpers: IMPORTS + helpers, body });

describe('a way around the authoriser', () => {
  gives(['no-authoriser-bypass'], {
    'calls the action itself': beside(`await removeOrder(input.orderId);`),
    'goes through a helper': beside(
      `await tidy(input.orderId);`,
      `const tidy = (id) => removeOrder(id);`,
    ),
    'is one branch': beside(`
      if (input.urgent) await removeOrder(input.orderId);
      else await authoriseRemoval(session, input);`),
    'follows a refusal': beside(`
      if ((await authoriseRemoval(session, input)) === 'refused') await removeOrder(input.orderId);`),
    'checks only existence': beside(`
      const order = await prisma.order.findUnique({ where: { id: input.orderId } });
      if (order) await removeOrder(order.id);`),
    'checks only that somebody is signed in': beside(
      `if (session.userId) await removeOrder(input.orderId);`,
    ),
  });
});

describe('no way around it', () => {
  gives([], {
    'when the tool calls the authoriser': beside(`return authoriseRemoval(session, input);`),
    'when the tool has checks of its own': beside(`${OWN_ORDER} await removeOrder(order.id);`),
    'when the action is another': beside(`await removeLine(input.lineId, session.customerId);`),
    'when a person approves': {
      ...beside(`await removeOrder(input.orderId);`),
      options: 'needsApproval: true,',
    },
  });
});

describe('an authoriser that only decides', () => {
  const deciding = (body) => ({
    helpers: `
      async function authoriseRemoval(session, proposal) {
        const order = await prisma.order.findUnique({ where: { id: proposal.orderId } });
        if (order?.customerId !== session.customerId) return { allowed: false };
        return { allowed: true, order };
      }`,
    body: `const decision = await authoriseRemoval(session, input);
      ${body}
      await prisma.order.delete({ where: { id: input.orderId } });`,
  });
  gives([], { 'guards what follows its yes': deciding(`if (!decision.allowed) return;`) });
  gives(['require-ownership-check'], { 'guards nothing when it is ignored': deciding('') });
});

describe('a helper that an authoriser also uses', () => {
  const sharing = (body) => ({
    helpers: `
      const run = (sql, params) => pool.query(sql, params);
      const notify = (to, text) => resend.emails.send({ to, text });
      export async function authoriseHold(session, /** @proposal */ input) {${OWN_ORDER}
        await run("UPDATE orders SET status = 'held' WHERE id = $1", [order.id]);
        await notify(session.email, 'Held');
      }`,
    body,
  });
  gives([], {
    'may send other mail': sharing(`await notify(session.email, input.text);`),
    'may run other SQL': sharing(
      `await run('UPDATE orders SET number = $1 WHERE id = $2', [input.name, session.orderId]);`,
    ),
  });
  gives(['no-authoriser-bypass'], {
    'may not run the same': sharing(
      `await run("UPDATE orders SET status = 'held' WHERE id = $1", [session.orderId]);`,
    ),
  });
});
