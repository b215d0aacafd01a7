import { hasWord, nameTest, oneOf } from './words.js';

const OUTSIDE_TEXT =
  'note notes body subject snippet comment comments review feedback transcript ocr extracted scraped';

/** A column that somebody outside is likely to fill. */
export const namesOutsideText = hasWord(OUTSIDE_TEXT);

const PROSE = `${OUTSIDE_TEXT} text content html summary description`;

/** A column that holds anybody's prose. */
export const namesProse = hasWord(PROSE);

/** `body` or `html_content`, as opposed to `error_text`: the prose that its row is about. */
export const namesMainProse = nameTest(new RegExp(`^${oneOf(PROSE)}(?: ${oneOf(PROSE)})*$`));

/** A column whose values the program spells, though a whole untrusted object may be copied to its row. */
export const namesCode = nameTest(
  /\b(?:type|kind|role|status|state|provider|model|currency|locale|timezone|hash|operator)$/,
);

/** What somebody says, which is nobody's key. It gets to a key's place only by being merged with it. */
export const namesMessage = nameTest(/^(?:question|prompt|message|instructions?)$/);

/** A column that says where something is kept. */
export const namesLocator = nameTest(/\b(?:url|uri|key|path|slug|file ?name)$/);

/** A table in which a runner notes how each of its jobs went. */
export const namesJobTable = nameTest(/\b(?:job|task|cron|workflow) (?:run|execution|result)s?$/);

const TREATMENTS = new Set<unknown>([
  'mrkdwn',
  'HTML',
  'Markdown',
  'MarkdownV2',
  'trusted',
  'untrusted',
]);

/** A constant that says how the text beside it is rendered or labelled. */
export function saysTreatment(constant: unknown): boolean {
  return TREATMENTS.has(constant);
}
