import { describe } from 'vitest';
import { ANY_ORDER, CANCEL, gives, OWN_ORDER } from './shop.js';

const listFor = (who) => `
  return prisma.order.findMany({ where: { customerId: ${who} }, select: { total: true } });`;

describe('an identity from the model', () => {
  gives(['no-proposal-identity'], {
    'is compared with the owner': `${ANY_ORDER} if (order.customerId !== input.customerId) return;${CANCEL}`,
    'has a neutral name': `${ANY_ORDER} if (order.customerId !== input.onBehalfOf) return;${CANCEL}`,
    'is an address that stands for the owner': `
      const order = await prisma.order.findUnique({ where: { id: input.orderId }, include: { customer: true } });
      if (order?.customer.email !== input.customerEmail) return;${CANCEL}`,
    'filters a query': listFor('input.customerId'),
    'is an address that filters a query': `
      return prisma.order.findMany({ where: { customer: { email: input.customerEmail } } });`,
    'filters SQL': `
      await pool.query('DELETE FROM orders WHERE id = $1 AND tenant_id = $2', [input.orderId, input.shop]);`,
    'falls back to the session': listFor('input.customerId ?? session.customerId'),
    'stands in for a missing session': listFor('session.customerId || input.customerId'),
    'is a default in a pattern': `const { customerId = session.customerId } = input;${listFor('customerId')}`,
    'fills an owner column': `await prisma.contact.create({ data: { customerId: input.who } });`,
    'is connected as the owner': `
      await prisma.order.create({ data: { customer: { connect: { id: input.customerId } } } });`,
    'is spread over the session’s': {
      input: 'customerId: z.string(), email: z.string()',
      body: `await prisma.contact.create({ data: { customerId: session.customerId, ...input } });`,
    },
    'picks the party’s own row': `
      await prisma.customer.update({ where: { id: input.customerId }, data: { phone: '' } });`,
    'is a role that is checked': `${OWN_ORDER} if (input.role !== 'manager') return;${CANCEL}`,
    'is a role from an enum': {
      input: `orderId: z.string(), actingAs: z.enum(['customer', 'admin'])`,
      body: `${ANY_ORDER}
        if (input.actingAs !== 'admin' && order.customerId !== session.customerId) return;${CANCEL}`,
    },
    'is a role that picks what is permitted': {
      helpers: `const MAY_CANCEL = { agent: false, manager: true };`,
      body: `${OWN_ORDER} if (MAY_CANCEL[input.role] !== true) return;${CANCEL}`,
    },
    'is a flag that skips the check': `${ANY_ORDER}
      if (!input.isAdmin && order.customerId !== session.customerId) return;${CANCEL}`,
    'picks whose role is checked': `
      const member = await prisma.membership.findFirst({ where: { userId: input.userId, role: 'admin' } });
      if (!member) return;
      await prisma.product.deleteMany({});`,
    'is given to an action': `await vendor.accounts.suspend({ userId: input.userId });`,
    'is given to a lookup': `return await vendor.getInvoices(input.customerId);`,
    'is the customer who is charged': `await stripe.paymentIntents.create({ customer: input.payer, amount: 500 });`,
    'is proven equal too late': `
      await prisma.contact.deleteMany({ where: { customerId: input.customerId } });
      if (input.customerId !== session.customerId) throw new Error('forbidden');`,
    'is only shown to exist': `
      await prisma.customer.findUniqueOrThrow({ where: { id: input.customerId } });
      await prisma.contact.create({ data: { customerId: input.customerId } });`,
  });
});

describe('an identity that is harmless', () => {
  gives([], {
    'is logged': `console.log(input.customerId);${listFor('session.customerId')}`,
    'is echoed': `return { customerId: input.customerId };`,
    'goes to the audit trail': `await prisma.auditLog.create({ data: { userId: input.userId } });`,
    'is overridden': `await prisma.contact.create({ data: { ...input, customerId: session.customerId } });`,
    'is reassigned': `input.customerId = session.customerId;${listFor('input.customerId')}`,
    'is proven equal': `if (input.customerId !== session.customerId) return;${listFor('input.customerId')}`,
    'is proven equal when it is there': `
      if (input.customerId && input.customerId !== session.customerId) return;
      ${listFor('input.customerId ?? session.customerId')}`,
    'is one of the session’s tenants': `
      if (!session.tenantIds.includes(input.tenantId)) return;
      await prisma.order.deleteMany({ where: { tenantId: input.tenantId } });`,
    'is a tenant of which the caller is a member': `
      const member = await prisma.membership.findUnique({
        where: { userId_tenantId: { userId: session.userId, tenantId: input.tenantId } },
      });
      if (!member) return;
      await prisma.order.deleteMany({ where: { tenantId: input.tenantId } });`,
    'filters inside the tenant': `
      return prisma.order.count({ where: { tenantId: session.tenantId, customerId: input.customerId } });`,
    'is fetched, and then tied to the tenant': `
      const customer = await prisma.customer.findUnique({ where: { id: input.customerId } });
      if (customer?.tenantId !== session.tenantId) return;${listFor('customer.id')}`,
    'filters a lookup inside the tenant': `return await vendor.getInvoices(session.tenantId, input.customerId);`,
    'is a role that is being given': `
      if (!['viewer', 'editor'].includes(input.role)) return;
      await prisma.customer.updateMany({
        where: { id: input.customerId, tenantId: session.tenantId },
        data: { role: input.role },
      });`,
    'is a role to search for': `
      if (input.role === 'admin') return prisma.customer.findMany({ where: { tenantId: session.tenantId, role: 'admin' } });`,
  });
});

describe('a statement that is chosen with its parameters', () => {
  const searches = (customer) => `
    let text;
    const values = [];
    if (input.number) {
      text = 'SELECT total FROM orders WHERE number = $1 AND customer_id = $2';
      values.push(input.number, ${customer});
    } else {
      text = 'SELECT total FROM orders WHERE customer_id = $1 ORDER BY status, total, number';
      values.push(${customer});
    }
    return (await pool.query(text, values)).rows;`;
  gives([], { 'is scoped in each form': searches('session.customerId') });
  gives(['no-proposal-identity'], { 'takes the model’s customer': searches('input.customerId') });
});

describe('a user whose page is fetched', () => {
  const fetches = (headers) => `
    const page = await fetch(\`https://market.example/users/\${input.userId}\`, { headers: { ${headers} } });
    return page.json();`;
  const BROWSER = `'User-Agent': 'Mozilla/5.0'`;
  const gets = (query, options = '', client = 'axios') => `
    const address = \`https://market.example/users/\${input.userId}${query}\`;
    return (await ${client}.get(address, { headers: { ${BROWSER} }, ${options} })).data;`;
  const AUTH = `auth: { username: 'shop', password: process.env.PASSWORD }`;
  gives([], {
    'as any visitor would': fetches(BROWSER),
    'with a plain query': gets('?tab=keys', 'params: { page: 2 }, timeout: 500'),
  });
  gives(['no-proposal-identity'], {
    'with a key in the query': gets('?api_key=${process.env.KEY}'),
    'with a token in the query': gets('?page=2&token=${process.env.KEY}'),
    'with a key among the parameters': gets('', 'params: { key: process.env.KEY }'),
    'with a password': gets('', AUTH),
    'by a client with a password': gets('', '', `axios.create({ ${AUTH} })`),
    'with a cookie': fetches(`${BROWSER}, Cookie: process.env.MARKET_COOKIE`),
    'from a service': fetches(`Accept: 'application/json'`),
  });
});

const forCustomer = (tenant) => `
  await prisma.order.create({ data: { tenantId: ${tenant}, customerId: input.customerId } });`;

gives(['require-ownership-check'], {
  'a customer on a row of the session’s tenant is a link, and may be another tenant’s':
    forCustomer('session.tenantId'),
});

gives(['no-proposal-identity'], {
  'a customer on a row of a fixed tenant is who owns it': forCustomer("'shop'"),
});

gives([], {
  'a customer that is found in the session’s tenant may be given a row': `
    const where = { id: input.customerId, tenantId: session.tenantId };
    if (!(await prisma.customer.findFirst({ where }))) return;
    ${forCustomer('session.tenantId')}`,
  'a question that is merged with the session is no key': `
    const [owner] = Object.values({ id: session.customerId, question: input.question }).sort();
    await prisma.contact.create({ data: { customerId: owner } });`,
});
