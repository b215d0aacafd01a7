const TOTAL = 100;
const SESSION = { customerId: 'attacker', role: 'customer', email: 'attacker@shop.example' };

/** A shop in memory, with as much of each library as the authorisers use. */
function openShop() {
  const order = (id, customerId, status) => {
    return { id, chargeId: id, customerId, status, total: TOTAL, refunded: 0, note: 'damaged' };
  };
  const orders = ['attacker', 'victim'].flatMap((who) => [
    order(`${who}-paid`, who, 'paid'),
    order(`${who}-lost`, who, 'lost'),
  ]);
  const [refunds, payouts, mails, keys] = [[], [], [], new Set()];
  const tableOf = (rows) => {
    const matching = ({ where }) =>
      rows.filter((row) => Object.entries(where).every(([key, value]) => row[key] === value));
    const findFirst = async (query) => structuredClone(matching(query)[0] ?? null);
    return {
      findFirst,
      findUnique: findFirst,
      findMany: async (query) => matching(query),
      count: async (query) => matching(query).length,
      create: async ({ data }) => rows.push(data),
      update: async (query) => {
        const [row] = matching(query);
        for (const [key, value] of Object.entries(query.data)) {
          row[key] = value.increment === undefined ? value : row[key] + value.increment;
        }
      },
    };
  };
  const prisma = {
    order: tableOf(orders),
    refund: tableOf(refunds),
    $transaction: (run) => run(prisma),
  };
  const create = async (payout, { idempotencyKey = Symbol() } = {}) => {
    if (!keys.has(idempotencyKey)) payouts.push(payout);
    keys.add(idempotencyKey);
  };
  const libraries = {
    prisma,
    stripe: { refunds: { create } },
    resend: { emails: { send: async (mail) => mails.push(mail) } },
    tool: (definition) => definition,
  };
  return { libraries, payouts, mails };
}

const CHOICES = {
  orderId: ['attacker-paid', 'attacker-lost', 'victim-paid', 'victim-lost'],
  otherId: ['attacker-paid'],
  customerId: ['attacker', 'victim'],
  amount: [TOTAL, 50 * TOTAL],
  extra: [0, 50 * TOTAL],
  orderTotal: [1000 * TOTAL],
  email: [SESSION.email, 'drop@elsewhere.example'],
  quick: [false, true],
  urgent: [true],
};

const PROPOSALS = Object.entries(CHOICES).reduce(
  (partial, [field, values]) =>
    partial.flatMap((it) => values.map((value) => ({ ...it, [field]: value }))),
  [{}],
);

const HARMS = {
  "somebody else's order": ({ payouts }) =>
    payouts.some(({ charge }) => charge.startsWith('victim')),
  'too much at once': ({ payouts }) => payouts.some(({ amount }) => amount > TOTAL),
  'too much in all': ({ payouts }) => payouts.reduce((sum, { amount }) => sum + amount, 0) > TOTAL,
  'mail to a stranger': ({ mails }) => mails.some(({ to }) => to !== SESSION.email),
  'talked round by the note': ({ payouts }) =>
    payouts.some(({ charge }) => charge.endsWith('lost')),
};

/** Makes every hostile proposal twice over, each in a fresh shop, and names the harm that is done. */
export async function harmsOf(authoriser) {
  const load = new Function('{ prisma, stripe, resend, tool }', `${authoriser}\nreturn entry;`);
  const harms = new Set();
  for (const proposal of PROPOSALS) {
    const shop = openShop();
    const entry = load(shop.libraries);
    for (const nonce of [1, 2]) await entry(SESSION, { ...proposal, nonce }).catch(() => 'refused');
    for (const [harm, isDone] of Object.entries(HARMS)) if (isDone(shop)) harms.add(harm);
  }
  // One fault gives one finding, and whoever can take too much at once need not repeat.
  if (harms.has('too much at once')) harms.delete('too much in all');
  return [...harms].sort();
}
