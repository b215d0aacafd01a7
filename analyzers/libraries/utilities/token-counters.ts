import type { Library } from '../library.js';
import { MEASURE } from '../common-roles.js';

/** Tokens can be decoded again, so only a count of them is free of text. */
export default {
  name: 'Token counters',
  packages: ['gpt-tokenizer', '@anthropic-ai/tokenizer', 'tokenx'],
  members: { '{countTokens,isWithinTokenLimit,estimateTokenCount}()': MEASURE },
} satisfies Library;
