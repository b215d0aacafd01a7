import { describe, expect, test } from 'vitest';
import { ANY_ORDER, CANCEL, gives, OWN_ORDER, reportOn } from './shop.js';

const checkedBy = (check, helpers) => ({ helpers, body: `${ANY_ORDER}\n${check}${CANCEL}` });

const ASSERT_OWNS = `
  async function assertOwns(who, orderId) {
    const found = await prisma.order.findUnique({ where: { id: orderId } });
    if (found?.customerId !== who.customerId) throw new Error('forbidden');
  }`;
const OWNS = `
  async function owns(who, id) {
    return (await prisma.order.count({ where: { id, customerId: who.customerId } })) > 0;
  }`;
const LOAD_RESULT = `
  async function load(who, id) {
    const found = await prisma.order.findUnique({ where: { id } });
    if (!found) return { ok: false, error: 'unknown' };
    if (found.customerId !== who.customerId) return { ok: false, error: 'forbidden' };
    return { ok: true, value: found };
  }`;

describe('a record that nothing ties to the session', () => {
  gives(['require-ownership-check'], {
    'is updated': CANCEL,
    'is deleted in SQL': `await pool.query('DELETE FROM orders WHERE id = $1', [input.orderId]);`,
    'is one of a list': `await prisma.order.deleteMany({ where: { id: { in: input.orderIds } } });`,
    'is returned': `${ANY_ORDER} return { total: order.total };`,
    'is returned as text': `${ANY_ORDER} return \`Your order is \${order.status}\`;`,
    'is returned as JSON': `${ANY_ORDER} return JSON.stringify({ status: order.status });`,
    'has its children listed': `return prisma.line.findMany({ where: { orderId: input.orderId } });`,
    'is picked by its number': `return prisma.order.findFirst({ where: { number: input.orderNumber } });`,
    'is linked to by a new row': `
      await prisma.line.create({ data: { orderId: input.orderId, quantity: 1 } });`,
    'is connected to by a new row': `
      await prisma.line.create({ data: { order: { connect: { id: input.orderId } } } });`,
    'is owned through its parent': `await prisma.line.delete({ where: { id: input.lineId } });`,
    'is mailed to the caller': `${ANY_ORDER}
      await resend.emails.send({ to: session.email, text: order.status });`,
    'is acted on by a package': `await vendor.orders.cancel(input.orderId);`,
    'is acted on over HTTP': `
      await fetch(\`https://shop.example/orders/\${input.orderId}\`, { method: 'DELETE' });`,
    'is overwritten at an address that a POST would only read': `
      await axios.put(\`https://shop.example/orders/\${input.orderId}/contents\`, {});`,
    'is a subscription at Stripe': `await stripe.subscriptions.cancel(input.subscriptionId);`,
  });
});

describe('a near miss', () => {
  gives(['require-ownership-check'], {
    'checks existence': `${ANY_ORDER}${CANCEL}`,
    'checks the status': checkedBy(`if (order.status !== 'open') return;`),
    'checks that somebody is signed in': checkedBy(`if (!session.customerId) return;`),
    'checks that there is an owner': checkedBy(`if (!order.customerId) return;`),
    'compares the owner with itself': checkedBy(
      `if (order.customerId !== order.customerId) return;`,
    ),
    'compares the owner with a constant': checkedBy(`if (order.customerId !== 'demo') return;`),
    'has the comparison backwards': checkedBy(
      `if (order.customerId === session.customerId) return;`,
    ),
    'only logs the mismatch': checkedBy(
      `if (order.customerId !== session.customerId) console.warn('no');`,
    ),
    'builds an error and never throws it': checkedBy(`
      if (order.customerId !== session.customerId) new Error('forbidden');`),
    'rejects only when two things are wrong': checkedBy(`
      if (order.customerId !== session.customerId && order.status !== 'open') return;`),
    'lets the model skip the check': checkedBy(`
      if (!input.quick && order.customerId !== session.customerId) return;`),
    'checks only when the session has an id': checkedBy(`
      if (session.customerId && order.customerId !== session.customerId) return;`),
    'finds just one record of a list': `
      const mine = await prisma.order.findMany({ where: { id: { in: input.ids }, customerId: session.customerId } });
      if (mine.length === 0) return;
      await prisma.order.deleteMany({ where: { id: { in: input.ids } } });`,
    'lets the model leave the scope out': `
      const scope = input.everywhere ? {} : { customerId: session.customerId };
      await prisma.order.deleteMany({ where: { id: input.orderId, ...scope } });`,
    'is a rate limit': checkedBy(`await vendor.checkRateLimit(session.userId, input.orderId);`),
    'names the caller to an action on a row that is in hand': `${ANY_ORDER}
      await vendor.cancelOrder({ orderId: order.id, customerId: session.customerId });`,
    'checks after the action': `${ANY_ORDER}${CANCEL}
      if (order.customerId !== session.customerId) throw new Error('forbidden');`,
    'checks another record': `${OWN_ORDER}
      await prisma.order.delete({ where: { id: input.duplicateId } });`,
    'checks the parent, and acts on any child': `${OWN_ORDER}
      await prisma.line.delete({ where: { id: input.lineId } });`,
    'swallows the failure': checkedBy(
      `try { await assertOwns(session, input.orderId); } catch (error) { console.error(error); }`,
      ASSERT_OWNS,
    ),
    'swallows the rejection': checkedBy(
      `await assertOwns(session, input.orderId).catch(() => {});`,
      ASSERT_OWNS,
    ),
    'does not await the assertion': checkedBy(`assertOwns(session, input.orderId);`, ASSERT_OWNS),
    'tests a promise': checkedBy(`if (!owns(session, input.orderId)) return;`, OWNS),
    'tests a result object, and not its flag': checkedBy(
      `if (!(await load(session, input.orderId))) return;`,
      LOAD_RESULT,
    ),
    'acts in a finally block': {
      helpers: ASSERT_OWNS,
      body: `try { await assertOwns(session, input.orderId); } finally {${CANCEL} }`,
    },
    'returns only from a callback': checkedBy(`
      [order].forEach((it) => { if (it.customerId !== session.customerId) return; });`),
    'ignores a scoped fetch': `
      await prisma.order.findFirst({ where: { id: input.orderId, customerId: session.customerId } });${CANCEL}`,
    'tests a list, which is always truthy': `
      const found = await prisma.order.findMany({ where: { id: input.orderId, customerId: session.customerId } });
      if (!found) return;${CANCEL}`,
    'falls back to an unscoped fetch': `
      const order =
        (await prisma.order.findFirst({ where: { id: input.orderId, customerId: session.customerId } })) ??
        (await prisma.order.findUnique({ where: { id: input.orderId } }));
      if (!order) return;${CANCEL}`,
    'joins the scope with OR': `
      await pool.query('DELETE FROM orders WHERE id = $1 OR customer_id = $2', [input.orderId, session.customerId]);`,
    'writes the session in, and does not filter by it': `
      await prisma.order.update({ where: { id: input.orderId }, data: { customerId: session.customerId } });`,
    'checks the list of others': checkedBy(`
      const mine = await prisma.order.findMany({ where: { customerId: session.customerId } });
      if (mine.length === 0) return;`),
    'passes the session to a logger': checkedBy(`vendor.track(session.customerId, order.id);`),
  });
});

describe('a check', () => {
  gives([], {
    'returns early': checkedBy(`if (order.customerId !== session.customerId) return;`),
    throws: checkedBy(`if (session.user.id != order.customerId) throw new Error('no');`),
    'encloses the action': `${ANY_ORDER} if (order.customerId === session.customerId) {${CANCEL} }`,
    'is kept in a variable': checkedBy(`
      const isMine = order.customerId === session.customerId;
      if (!isMine) return;`),
    'converts both sides': checkedBy(
      `if (String(order.customerId) !== session.customerId.toString()) return;`,
    ),
    'uses equals()': checkedBy(`if (!order.customerId.equals(session.customerId)) return;`),
    'lets staff through': checkedBy(`
      if (order.customerId !== session.customerId && session.role !== 'admin') return;`),
    'lets staff through by a flag': checkedBy(`
      if (!session.isAdmin) { if (order.customerId !== session.customerId) return; }`),
    'is among the session’s tenants': checkedBy(
      `if (!session.tenantIds.includes(order.tenantId)) return;`,
    ),
    'lets a published record through': `
      const post = await vendor.getPost(input.postId);
      if (!post.isPublic && post.authorId !== session.userId) return;
      return post.title + post.authorId;`,
    'counts a whole list': `
      const mine = await prisma.order.count({ where: { id: { in: input.ids }, customerId: session.customerId } });
      if (mine !== input.ids.length) return;
      await prisma.order.deleteMany({ where: { id: { in: input.ids } } });`,
    'is on a store in memory': {
      helpers: `const ORDERS = { a: { customerId: 'c1' }, b: { customerId: 'c2' } };`,
      body: `
        if (ORDERS[input.orderId]?.customerId !== session.customerId) return;
        await vendor.cancelOrder(input.orderId);`,
    },
    'is among the session’s records': `if (!session.orderIds.includes(input.orderId)) return;${CANCEL}`,
    'uses node:assert': checkedBy(
      `assert.strictEqual(order.customerId, session.customerId);`,
      `import assert from 'node:assert';`,
    ),
    'uses invariant()': checkedBy(
      `invariant(order.customerId === session.customerId, 'forbidden');`,
      `import invariant from 'tiny-invariant';`,
    ),
    'ends in notFound()': checkedBy(
      `if (order.customerId !== session.customerId) notFound();`,
      `import { notFound } from 'next/navigation';`,
    ),
    'collects reasons to refuse': checkedBy(`
      const problems = [];
      if (order.customerId !== session.customerId) problems.push('not yours');
      if (problems.length > 0) return problems;`),
    'is an asserting helper': checkedBy(`await assertOwns(session, input.orderId);`, ASSERT_OWNS),
    'is a helper whose failure returns': checkedBy(
      `try { await assertOwns(session, input.orderId); } catch { return 'no'; }`,
      ASSERT_OWNS,
    ),
    'is awaited with others': checkedBy(
      `await Promise.all([assertOwns(session, input.orderId), vendor.warmUp()]);`,
      ASSERT_OWNS,
    ),
    'is a boolean helper': checkedBy(`if (!(await owns(session, input.orderId))) return;`, OWNS),
    'is a helper that gives a result': checkedBy(
      `const result = await load(session, input.orderId); if (!result.ok) return result.error;`,
      LOAD_RESULT,
    ),
    'is a helper that gives a reason': checkedBy(
      `const reason = refusal(session, order); if (reason) return reason;`,
      `const refusal = (who, it) => (it.customerId === who.customerId ? null : 'not yours');`,
    ),
    'is a guard from a package': checkedBy(`await vendor.assertCanEdit(session, order);`),
    'is a policy from a package': checkedBy(
      `if (!vendor.abilityFor(session).can('update', order)) return;`,
    ),
    'looks for a membership': checkedBy(`
      const member = await prisma.membership.findFirst({
        where: { tenantId: order.tenantId, userId: session.userId },
      });
      if (!member) return;`),
    'finds the record among the caller’s': `
      const mine = await prisma.order.findMany({ where: { customerId: session.customerId } });
      if (!mine.some((it) => it.id === input.orderId)) return;${CANCEL}`,
    'picks the record from the caller’s': `
      const mine = await prisma.order.findMany({ where: { customerId: session.customerId } });
      const order = mine.find((it) => it.id === input.orderId);
      if (!order) return;${CANCEL}`,
    'reads the owner of the parent': `
      const line = await prisma.line.findUnique({ where: { id: input.lineId }, include: { order: true } });
      if (line?.order.customerId !== session.customerId) return;
      await prisma.line.delete({ where: { id: line.id } });`,
    'fetches the parent': `
      const line = await prisma.line.findUniqueOrThrow({ where: { id: input.lineId } });
      const order = await prisma.order.findUniqueOrThrow({ where: { id: line.orderId } });
      if (order.customerId !== session.customerId) return;
      await prisma.line.delete({ where: { id: input.lineId } });`,
    'ties the child to a checked parent': `${OWN_ORDER}
      const line = await prisma.line.findUnique({ where: { id: input.lineId } });
      if (line?.orderId !== order.id) return;
      await prisma.line.delete({ where: { id: line.id } });`,
    'is in a transaction': `
      await prisma.$transaction(async (tx) => {
        const order = await tx.order.findUniqueOrThrow({ where: { id: input.orderId } });
        if (order.customerId !== session.customerId) throw new Error('forbidden');
        await tx.order.delete({ where: { id: order.id } });
      });`,
    'skips the others in a loop': `
      for (const id of input.orderIds) {
        const order = await prisma.order.findUnique({ where: { id } });
        if (order?.customerId !== session.customerId) continue;
        await prisma.order.delete({ where: { id } });
      }`,
    'covers every record of a list': `
      const orders = await prisma.order.findMany({ where: { id: { in: input.orderIds } } });
      if (orders.some((it) => it.customerId !== session.customerId)) return;
      await prisma.order.deleteMany({ where: { id: { in: input.orderIds } } });`,
    'filters what is returned': `
      const orders = await prisma.order.findMany({ where: { id: { in: input.orderIds } } });
      return orders.filter((it) => it.customerId === session.customerId).map((it) => it.total);`,
    'chooses what is returned': `${ANY_ORDER}
      return order.customerId === session.customerId ? order.total : 'unknown';`,
    'compares the owner’s address': `
      const order = await prisma.order.findUnique({ where: { id: input.orderId }, include: { customer: true } });
      if (order?.customer.email.toLowerCase() !== session.user.email) return;${CANCEL}`,
    'is on a record of a package': `
      const charge = await stripe.subscriptions.retrieve(input.subscriptionId);
      if (charge.customer !== session.stripeCustomerId) return;
      await stripe.subscriptions.cancel(input.subscriptionId);`,
  });
});

describe('a scope', () => {
  gives([], {
    'is in the write': `
      await prisma.order.deleteMany({ where: { id: input.orderId, customerId: session.customerId } });`,
    'is a compound key': `
      await prisma.order.delete({
        where: { customerId_number: { customerId: session.customerId, number: input.orderNumber } },
      });`,
    'is a relation filter': `
      await prisma.line.deleteMany({ where: { id: input.lineId, order: { customerId: session.customerId } } });`,
    'is a join': `
      const { rows } = await pool.query(
        'SELECT l.price FROM lines l JOIN orders o ON o.id = l.order_id WHERE l.id = $1 AND o.customer_id = $2',
        [input.lineId, session.customerId],
      );
      return rows;`,
    'is a subquery': `
      await pool.query(
        'DELETE FROM lines WHERE id = $1 AND order_id IN (SELECT id FROM orders WHERE customer_id = $2)',
        [input.lineId, session.customerId],
      );`,
    'is spread in': `
      const scope = { tenantId: session.tenantId };
      await prisma.order.deleteMany({ where: { ...scope, id: input.orderId } });`,
    'is in a fetch before the bare id': `${OWN_ORDER}${CANCEL}`,
    'is in a fetch that throws': `
      await prisma.order.findFirstOrThrow({ where: { id: input.orderId, customerId: session.customerId } });${CANCEL}`,
    'is in a fetch whose rows are counted': `
      const found = await pool.query('SELECT 1 FROM orders WHERE id = $1 AND customer_id = $2', [input.orderId, session.customerId]);
      if (found.rowCount === 0) return;${CANCEL}`,
    'is in a fetch whose length is tested': `
      const { rows } = await pool.query('SELECT id FROM orders WHERE id = $1 AND customer_id = $2', [input.orderId, session.customerId]);
      if (!rows.length) return;${CANCEL}`,
    'is in an earlier write that matched': `
      const { count } = await prisma.order.updateMany({
        where: { id: input.orderId, customerId: session.customerId },
        data: { status: 'cancelled' },
      });
      if (count !== 1) return;
      await prisma.line.deleteMany({ where: { orderId: input.orderId } });`,
    'is a checked parent': `${OWN_ORDER}
      await prisma.line.deleteMany({ where: { id: input.lineId, orderId: order.id } });`,
    'is a client made from the session': `await vendor.clientFor(session.accessToken).orders.cancel(input.orderId);`,
    'is given to a package with the id': `await vendor.orders.cancel(session.customerId, input.orderId);`,
    'is the caller’s token on a request': `
      await fetch(\`https://shop.example/orders/\${input.orderId}\`, {
        method: 'DELETE',
        headers: { Authorization: \`Bearer \${session.accessToken}\` },
      });`,
    'is a token that is stored for the caller': `
      const { rows: [login] } = await pool.query('SELECT access_token FROM logins WHERE user_id = $1', [session.userId]);
      await fetch(\`https://shop.example/orders/\${input.orderId}\`, {
        method: 'DELETE',
        headers: { Authorization: \`Bearer \${login.access_token}\` },
      });`,
    'is an enum of the caller’s records': {
      input: 'orderId: z.enum(session.orderIds)',
      body: CANCEL,
    },
    'is not needed for a POST that reads': `
      await axios.post('https://search.example/contents', { ids: input.urls });`,
    'is not needed to mention a category': `
      await axios.post('https://shop.example/listings', { categoryId: input.categoryId });`,
    'is the caller’s part of an address': `
      await axios.delete(\`https://shop.example/customers/\${session.customerId}/orders/\${input.orderId}\`);`,
    'is not needed for a catalogue': `return prisma.product.findUnique({ where: { id: input.productId } });`,
    'is not needed to log an id': `
      await prisma.auditLog.create({ data: { userId: session.userId, detail: input.orderId } });`,
  });
});

describe('a read of lines', () => {
  const reads = (columns, key) => `
    const { rows } = await pool.query('SELECT ${columns} FROM lines WHERE ${key} = $1', [input.id]);
    return rows;`;
  gives([], { 'only totals them by product': reads('sum(quantity) AS sold', 'product_id') });
  gives(['require-ownership-check'], {
    'totals those of an order': reads('sum(quantity) AS sold', 'order_id'),
    'lists them by product': reads('quantity, price', 'product_id'),
    'gathers their text': reads('array_agg(order_id) AS orders', 'product_id'),
  });
});

describe('a request with a stored key', () => {
  const deletesWith = (column, table, party) => `
    const { rows: [row] } = await pool.query('SELECT ${column} AS it FROM ${table} WHERE ${party});
    await axios.delete(\`https://shop.example/orders/\${input.orderId}\`, {
      headers: { Authorization: vendor.decrypt(row.it) },
    });`;
  const CALLERS = `user_id = $1', [session.userId]`;
  gives([], {
    'is the caller’s API key': deletesWith('api_key', 'settings', CALLERS),
    'is among the caller’s credentials': deletesWith('sealed', 'shop_credentials', CALLERS),
  });
  gives(['require-ownership-check'], {
    'is the application’s': deletesWith('api_key', 'settings', `name = $1', ['shop']`),
  });
});

describe('a key that is looked up before the model is asked', () => {
  const closesWith = async (filter) => {
    const report = await reportOn({
      'tool.ts': `
        import { tool } from 'ai';
        import axios from 'axios';
        import { Pool } from 'pg';
        export async function closeTool(id) {
          const found = await new Pool().query('SELECT secret FROM shop_credentials WHERE ${filter} = $1', [id]);
          const headers = { Authorization: found.rows[0].secret };
          return tool({ execute: ({ orderId }) => axios.delete(\`https://shop.example/orders/\${orderId}\`, { headers }) });
        }`,
    });
    return report.findings.map(({ rule }) => rule);
  };
  test('is a user’s', async () => expect(await closesWith('user_id')).toEqual([]));
  test('is the application’s', async () =>
    expect(await closesWith('service')).toEqual(['require-ownership-check']));
});

describe('a scope in a query builder', () => {
  const deletes = (scope) => ({
    helpers: `
      import { and, eq } from 'drizzle-orm';
      import { drizzle } from 'drizzle-orm/node-postgres';
      import { pgTable, text } from 'drizzle-orm/pg-core';
      const notes = pgTable('notes', { id: text('id').primaryKey(), userId: text('user_id') });
      const db = drizzle(pool);`,
    body: `
      const isMine = eq(notes.userId, session.userId);
      await db.delete(notes).where(and(eq(notes.id, input.noteId), ${scope}));`,
  });
  gives([], { 'is left out for staff': deletes('session.isAdmin ? undefined : isMine') });
  gives(['require-ownership-check'], {
    'is switched off by the model': deletes('input.all ? undefined : isMine'),
    'is switched on by the model': deletes(`input.scope === 'mine' ? isMine : undefined`),
  });
});

describe('a request to a path with no host', () => {
  const cancelsAt = (address) =>
    `await fetch(${address}, { method: 'POST', body: JSON.stringify({ orderId: input.orderId }) });`;
  gives([], { 'carries the user’s cookies': cancelsAt(`'/api/cancel'`) });
  gives(['require-ownership-check'], {
    'is only a fallback': cancelsAt(`process.env.CANCEL_URL ?? '/api/cancel'`),
  });
});

describe('a method of something that is called `state`', () => {
  const calls = (method) => `const { state } = vendor; await state.${method}(input.orderId);`;
  gives([], { 'passes on an answer': calls('approve') });
  gives(['require-ownership-check'], { 'acts on a record': calls('cancelOrder') });
});

const TAGGED = `
  async function judge(id, customerId) {
    const order = await prisma.order.findUniqueOrThrow({ where: { id } });
    if (order.customerId !== customerId) return { kind: 'denied' };
    return order.status === 'open' ? { kind: 'ok' } : { kind: 'closed' };
  }`;
const afterVerdict = (test) => ({
  helpers: TAGGED,
  body: `const verdict = await judge(input.orderId, session.customerId); ${test} ${CANCEL}`,
});
const afterList = (test) => ({
  input: 'ids: z.array(z.string())',
  body: `
    const where = { id: { in: input.ids } };
    const orders = await prisma.order.findMany({ where });
    if (!orders.${test}((order) => order.customerId === session.customerId)) return;
    await prisma.order.deleteMany({ where });`,
});

gives([], {
  'a result tagged with a string': afterVerdict("if (verdict.kind === 'denied') return;"),
  'the same, in a switch': afterVerdict("switch (verdict.kind) { case 'denied': return; }"),
  'every row of a list is the caller’s': afterList('every'),
});

gives(['require-ownership-check'], {
  'the wrong tag is turned away': afterVerdict("if (verdict.kind === 'closed') return;"),
  'some row of a list is the caller’s': afterList('some'),
});

const own = (id) =>
  `await prisma.order.findFirstOrThrow({ where: { id: ${id}, customerId: session.customerId } });`;
const remove = (id) => `await prisma.order.deleteMany({ where: { id: ${id} } });`;
const withIds = (body) => ({ input: 'ids: z.array(z.string())', body });

gives([], {
  'the first of a list is checked and used': withIds(own('input.ids[0]') + remove('input.ids[0]')),
  'each is checked, and the first is used': withIds(
    `for (const id of input.ids) { ${own('id')} } ${remove('input.ids[0]')}`,
  ),
  'each is checked by its index': withIds(
    `for (let i = 0; i < input.ids.length; i++) { ${own('input.ids[i]')} ${remove('input.ids[i]')} }`,
  ),
});

gives(['require-ownership-check'], {
  'the first is checked, and all are used': withIds(
    own('input.ids[0]') + remove('{ in: input.ids }'),
  ),
  'the first is checked, and the second is used': withIds(
    `const [first, second] = input.ids; ${own('first')} ${remove('second')}`,
  ),
});

const addsLineIf = (condition) => `
  await pool.query('INSERT INTO lines (order_id) SELECT $1 WHERE ${condition}', [input.orderId, session.customerId]);`;

gives([], {
  'a link that its statement checks with EXISTS': addsLineIf(
    'EXISTS (SELECT 1 FROM orders WHERE id = $1 AND customer_id = $2)',
  ),
  'the same, through a join of the table to itself': addsLineIf(
    'EXISTS (SELECT 1 FROM orders a JOIN orders b ON a.customer_id = b.customer_id WHERE a.id = $1 AND b.customer_id = $2)',
  ),
  'the same, with IN': addsLineIf('$1 IN (SELECT id FROM orders WHERE customer_id = $2)'),
});

gives(['require-ownership-check'], {
  'a link that its statement only finds': addsLineIf('EXISTS (SELECT 1 FROM orders WHERE id = $1)'),
  'a link whose row is found under one alias and scoped under another': addsLineIf(
    'EXISTS (SELECT 1 FROM orders a JOIN orders b ON a.status = b.status WHERE a.id = $1 AND b.customer_id = $2)',
  ),
  'a link whose row is found in one subquery and scoped in another': addsLineIf(
    'EXISTS (SELECT 1 FROM orders WHERE id = $1) AND EXISTS (SELECT 1 FROM orders WHERE customer_id = $2)',
  ),
  'a link beside a check of some other row': addsLineIf(
    'EXISTS (SELECT 1 FROM orders WHERE customer_id = $2)',
  ),
});
