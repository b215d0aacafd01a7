import { hasWord, nameTest, oneOf, startsWithWord } from './words.js';

const ACTING_VERBS = oneOf(`
  refund pay payout transfer send delete remove cancel charge wire ship purchase buy withdraw
  reimburse revoke grant approve erase destroy terminate suspend disburse credit debit book
`);
const MONEY_NOUNS = oneOf('refunds? payouts? transfers? payments? credits? charges? orders?');

/** Tested on a function's own name, or on `receiver method` when the method is a bare verb. */
export const namesAction = nameTest(
  new RegExp(
    `^${ACTING_VERBS}\\b|^(?:update|upsert|insert) \\w|^(?:issue|create|process|make|place|submit|execute) (?:\\w+ )?${MONEY_NOUNS}$`,
  ),
);

/** Calls whose names sound like acts, but that only touch the process's own state. */
export const namesHousekeeping = hasWord(`
  listener listeners animation timeout interval cache cookies? headers? params class attribute child
  item socket ws res response reply writer stream reader controller span progress status typing
  metrics? telemetry analytics log logs logger audit toast router map set
`);

/** `state.approve(call)` only tells a paused run what a person has answered. */
export const namesRunState = nameTest(/^(?:run )?state$/);

export const namesAnswer = nameTest(/^(?:approve|reject)$/);

/** A step that only puts a tool's input in shape. */
export const namesReshaping = startsWithWord('normali[sz]e parse validate coerce saniti[sz]e');

export const namesDetaching = nameTest(/\bremove$/);

export const namesKeyRemoval = nameTest(/^(?:del|unlink|get ?del)$/);

export const namesStopping = nameTest(/\b(?:cancel|destroy|terminate|suspend)$/);

export const namesLookup = startsWithWord(
  'get find fetch load list retrieve query search lookup look read select',
);

const GUARDS = oneOf(`
  assert ensure require verify check authori[sz]e can may owns own owned allowed permitted guard
  enforce belongs access permission
`);

/** A rate limit and a log of access are given the same values as a guard, and tie nothing. */
export const namesGuard = nameTest(
  new RegExp(`\\b${GUARDS}\\b`),
  /\b(?:rate|quota|throttle|exists)\b|^(?:record|log|track)\b/,
);

/** A guard that only answers, so that ignoring its result checks nothing. */
export const namesQuestion = startsWithWord('can may is has owns');

/** A guard that throws, whatever is done with its result. */
export const namesAssertion = startsWithWord('assert ensure require');

/** `looksGenuine`, `isDamaged`: a call that answers yes or no. */
export const namesPredicate = startsWithWord(
  'is are has looks seems sounds should contains mentions',
);

/** `isAllowedHost`, `assertTrustedRecipient`: a call that holds its argument against a list. */
export const namesAllowList = nameTest(
  /^(?:is|assert|ensure|check|require) (?:\w+ )*(?:allowed|allow ?list(?:ed)?|white ?list(?:ed)?|trusted|approved|permitted|internal)\b/,
);

export const namesLogMethod = nameTest(/^(?:log|info|warn|error|debug|trace|fatal|verbose)$/);

export const namesLogTable = nameTest(
  /\b(?:audits?|logs?|trail|telemetry|metrics|analytics|usage|activity|activities)\b|\b(?:history|tool calls?)$/,
);

/** A path that is sent a POST only to read, to sign in or to keep a log. */
export const namesHarmlessRequest = hasWord(`
  search query graphql lookup token oauth2? embeddings? completions quotes? preview estimates? rates
  get\\w* list contents scrape extract crawl trackers? audit logs? metrics telemetry analytics ingest
`);

export const namesCredential = nameTest(
  /\b(?:access|refresh|id) token\b|\bapi (?:key|token)$|^(?:token type|scope)$/,
);

/** A table that keeps each user's keys to other services. */
export const namesCredentialTable = nameTest(/\bcredentials?$/);

export const namesTimestamp = nameTest(/\bat$|\bexpir/);

/** It may prove who is asking. Too wide to show by itself that a value is somebody's key. */
export const namesSecret = hasWord(
  'auth authori[sz]ation cookie credentials? encrypted key apikey secret signature token',
);
