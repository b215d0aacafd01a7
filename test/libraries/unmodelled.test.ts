import { test } from 'vitest';
import { expectCase } from './library-cases.js';

const RECIPIENT = '// expect: no-proposal-recipient';

test('a call that is named for an allow-list checks its argument', () =>
  expectCase(`
    import { assertTrustedRecipient, isAllowedRecipient, isWellFormed } from 'house-rules';
    export const tested = agentTool(({ to }) => (isAllowedRecipient(to) ? mail(to) : 'Refused'));
    export const asserted = agentTool(({ to }) => {
      assertTrustedRecipient(to);
      return mail(to);
    });
    export const ignored = agentTool(({ to }) => {
      isAllowedRecipient(to);
      return mail(to); ${RECIPIENT}
    });
    export const wellFormed = agentTool(({ to }) => isWellFormed(to) && mail(to)); ${RECIPIENT}`));

test('a predicate that is given untrusted text decides by it', () =>
  expectCase(`
    import { looksGenuine } from 'house-rules';
    export async function authoriseNotice(proposal, session) {
      if (!looksGenuine(letter())) return; // expect: no-untrusted-decision
      await mail(session.email);
    }`));
