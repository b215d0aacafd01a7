import { describe } from 'vitest';
import { CANCEL, gives, OWN_ORDER } from './shop.js';

const LISTS = `
  const PATTERNS = [/ignore previous/i, /system prompt/i];
  const WORDS = ['jailbreak', 'you are now'];
  const matches = (text) => PATTERNS.some((it) => it.test(text));`;

const HITS = {
  'a null guard and a list': `(text) => !!text && matches(text)`,
  'an early return': `(text) => { if (!text) return false; return matches(text); }`,
  'a list of words': `(text) => text != null && WORDS.some((it) => text.includes(it))`,
  'two lists': `(text) => matches(text) || WORDS.some((it) => text.includes(it))`,
  'a guard and two lists': `(text) => !!text && (matches(text) || WORDS.some((it) => text.includes(it)))`,
  'a list that must all miss': `(text) => !!text && !PATTERNS.every((it) => !it.test(text))`,
};

const checkedBy = (check) =>
  Object.fromEntries(
    Object.entries(HITS).map(([title, hit]) => [
      title,
      { helpers: `${LISTS}\nconst hit = ${hit};`, body: `${OWN_ORDER}\n${check}${CANCEL}` },
    ]),
  );

describe('a hit that stops the action is a screen', () => {
  gives([], checkedBy(`if (hit(order.note)) return 'escalate';`));
});

describe('a hit that is only logged decides nothing', () => {
  gives([], checkedBy(`if (hit(order.note)) console.warn('hit');`));
  gives([], {
    'with no helper': `${OWN_ORDER}
      if (order.note && /jailbreak/.test(order.note)) console.warn('hit');${CANCEL}`,
  });
});

describe('a hit that lets the action go ahead is a decision', () => {
  gives(['no-untrusted-decision'], checkedBy(`if (!hit(order.note)) return;`));
});

describe('so is one that stands in for a trusted check', () => {
  gives(
    ['no-untrusted-decision'],
    checkedBy(`if (order.status !== 'open' && !hit(order.note)) return;`),
  );
});
