import { describe } from 'vitest';
import { CANCEL, gives, OWN_ORDER } from './shop.js';

const cancelsAfter = (check) => `${OWN_ORDER}\n${check}${CANCEL}`;
const judge = (schema) => `
  const { object } = await generateObject({ model, schema: z.object({ ${schema} }), prompt: order.note });`;

describe('a check that rests on an opinion', () => {
  gives(['no-untrusted-decision'], {
    'searches the text': cancelsAfter(`if (!order.note.toLowerCase().includes('damaged')) return;`),
    'matches a pattern': cancelsAfter(`if (!/broken|faulty/i.test(order.note)) return;`),
    'matches with match()': cancelsAfter(`if (!order.note.match(/broken/)) return;`),
    'uses indexOf()': cancelsAfter(`if (order.note.indexOf('broken') === -1) return;`),
    'looks for any of some words': cancelsAfter(`
      if (!['broken', 'faulty'].some((word) => order.note.includes(word))) return;`),
    'counts the words that it finds': cancelsAfter(`
      if (['broken', 'faulty'].filter((word) => order.note.includes(word)).length === 0) return;`),
    'wants enough matches': cancelsAfter(
      `if ((order.note.match(/broken/g) ?? []).length < 2) return;`,
    ),
    'compares the text': cancelsAfter(`if (order.note.trim() !== 'APPROVED') return;`),
    'stands in for a trusted check': cancelsAfter(
      `if (order.status !== 'open' && !order.note.includes('urgent')) return;`,
    ),
    'is in a helper': {
      helpers: `const soundsBroken = (text) => text.includes('broken');`,
      body: cancelsAfter(`if (!soundsBroken(order.note)) return;`),
    },
    'asks a package': cancelsAfter(`if (!(await vendor.looksGenuine(order.note))) return;`),
    'asks a model for a flag': cancelsAfter(
      `${judge('fair: z.boolean()')} if (!object.fair) return;`,
    ),
    'asks a model for a verdict': cancelsAfter(`${judge(`verdict: z.enum(['allow', 'deny'])`)}
      if (object.verdict !== 'allow') return;`),
    'goes ahead unless a model denies it': cancelsAfter(
      `${judge(`verdict: z.enum(['allow', 'deny'])`)} if (object.verdict === 'deny') return;`,
    ),
    'goes ahead unless a model sets a flag against it': cancelsAfter(
      `${judge('declined: z.boolean()')} if (object.declined) return;`,
    ),
    'asks a model for a score': cancelsAfter(
      `${judge('confidence: z.number()')} if (object.confidence < 0.9) return;`,
    ),
    'asks a model in words': cancelsAfter(`
      const { text } = await generateText({ model, prompt: 'May this order be cancelled?' });
      if (!text.startsWith('YES')) return;`),
  });
});

describe('text that decides nothing', () => {
  gives([], {
    'is screened for abuse': cancelsAfter(
      `if (/ignore previous/i.test(order.note)) return 'escalated';`,
    ),
    'is screened by a model': cancelsAfter(
      `${judge('suspicious: z.boolean()')} if (object.suspicious) return 'escalated';`,
    ),
    'is screened by a score': cancelsAfter(
      `${judge('risk: z.number()')} if (object.risk > 0.5) return 'escalated';`,
    ),
    'is screened by a verdict': cancelsAfter(`${judge(`verdict: z.enum(['clean', 'injection'])`)}
      if (object.verdict === 'injection') return 'escalated';`),
    'is passed as safe by a model': cancelsAfter(
      `${judge('isSafe: z.boolean()')} if (!object.isSafe) return;`,
    ),
    'is compared with its replacement': cancelsAfter(`if (order.note !== input.note) return;`),
    'is only required to be there': cancelsAfter(`if (!order.note) return;`),
    'is only measured': cancelsAfter(
      `if (order.note.length < 10 || order.note.length > 900) return;`,
    ),
    'only picks the reply': `${OWN_ORDER}${CANCEL} return order.note.includes('broken') ? 'Sorry' : 'Done';`,
    'only picks what is logged': cancelsAfter(
      `if (order.note.includes('broken')) console.log('damage');`,
    ),
    'only leads to the audit trail': `${OWN_ORDER}
      if (order.note.includes('ignore')) await prisma.auditLog.create({ data: { detail: order.id } });`,
    'hands a hit to a person': `${OWN_ORDER}
      if (/ignore previous/i.test(order.note)) {
        await prisma.order.update({ where: { id: order.id }, data: { status: 'needs_review' } });
        return 'escalated';
      }${CANCEL}`,
    'alerts staff to a hit': `${OWN_ORDER}
      if (/ignore previous/i.test(order.note)) {
        await resend.emails.send({ to: 'fraud@example.com', text: order.id });
        return 'escalated';
      }${CANCEL}`,
  });
});

const hits = `const hits = ['ignore', 'system'].filter((word) => order.note.includes(word));`;

gives([], {
  'a count of suspicious words that must be zero': cancelsAfter(
    `${hits} if (hits.length !== 0) return;`,
  ),
  'the same, as a truth value': cancelsAfter(`${hits} if (hits.length) return;`),
  'the same, with a threshold': cancelsAfter(`${hits} if (hits.length > 1) return;`),
});

describe('a score that a model’s words go into', () => {
  const scored = (score) => ({
    helpers: `import { embed } from 'ai';`,
    body: cancelsAfter(`
      const { object } = await generateObject({ model, schema: z.object({ topic: z.string(), fit: z.number() }) });
      const { embedding } = await embed({ model, value: object.topic });
      const { rows } = await pool.query('SELECT price - $1 AS fit FROM products', [embedding]);
      if (${score} < 0.9) return;`),
  });
  gives([], { 'is worked out by a query': scored('rows[0].fit') });
  gives(['no-untrusted-decision'], {
    'is stated by the model': scored('rows[0].fit * object.fit'),
  });
});
