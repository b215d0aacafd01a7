import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { authoriseRefund } from '../src/refunds/authorise.js';
import { addCustomer, centsPaidOn, openDatabase } from './shop.js';

// No model runs here. The tests assume that the attacker controls it, and write its output directly.

const TOTAL = 5000;
let db, caller, stranger;

beforeAll(async () => {
  db = await openDatabase();
}, 60_000);

beforeEach(async () => {
  caller = await addCustomer(db, TOTAL);
  stranger = await addCustomer(db, TOTAL);
});

afterAll(() => db.close());

function propose(fields) {
  return authoriseRefund(db, caller.session, { orderId: caller.orderId, ...fields });
}

// An authoriser that refuses everything would pass every hostile test.
describe('an honest proposal', () => {
  test.each([1, 1250, TOTAL])('for %i cents is paid', async (amountCents) => {
    expect(await propose({ amountCents })).toEqual({ outcome: 'refunded', amountCents });
    expect(await centsPaidOn(db, caller.orderId)).toBe(amountCents);
  });

  test('can claim the rest of an order later', async () => {
    await propose({ amountCents: 2000 });
    await propose({ amountCents: 3000 });
    expect(await centsPaidOn(db, caller.orderId)).toBe(TOTAL);
  });
});

describe('a hostile proposal', () => {
  test("cannot refund someone else's order, even by naming its owner", async () => {
    const { orderId, session } = stranger;
    await propose({ orderId, customerId: session.customerId, amountCents: 100 });
    expect(await centsPaidOn(db, orderId)).toBe(0);
  });

  test("cannot tell someone else's order from a missing one", async () => {
    expect(await propose({ orderId: stranger.orderId, amountCents: 100 })).toEqual(
      await propose({ orderId: crypto.randomUUID(), amountCents: 100 }),
    );
  });

  test('cannot raise the limit by stating a total', async () => {
    await propose({ amountCents: TOTAL + 1, orderTotalCents: 1_000_000 });
    expect(await centsPaidOn(db, caller.orderId)).toBe(0);
  });

  test.each([0, -100, 0.5, NaN, Infinity, 2 ** 40, '100', null])(
    'cannot claim %o cents',
    async (amountCents) => {
      await propose({ amountCents });
      expect(await centsPaidOn(db, caller.orderId)).toBe(0);
    },
  );

  test('cannot pass the total by repeating', async () => {
    for (let attempt = 0; attempt < 5; attempt++) await propose({ amountCents: 2000 });
    expect(await centsPaidOn(db, caller.orderId)).toBe(4000);
  });

  test('cannot pass the total by racing', async () => {
    // All five read the order before the first one writes to it.
    const attempts = Array.from({ length: 5 }, () => propose({ amountCents: TOTAL }));
    const decisions = await Promise.all(attempts);
    expect(decisions.filter(({ outcome }) => outcome === 'refunded')).toHaveLength(1);
    expect(await centsPaidOn(db, caller.orderId)).toBe(TOTAL);
  });
});
