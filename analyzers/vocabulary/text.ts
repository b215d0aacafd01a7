import { hasWord, nameTest } from './words.js';

const OUTSIDE_TEXT =
  'note notes body subject snippet comment comments review feedback transcript ocr extracted scraped';

/** A column that somebody outside is likely to fill. */
export const namesOutsideText = hasWord(OUTSIDE_TEXT);

/** A column that holds anybody's prose. */
export const namesProse = hasWord(`${OUTSIDE_TEXT} text content html summary description`);

/** A column whose values the program spells, though a whole untrusted object may be copied to its row. */
export const namesCode = nameTest(
  /\b(?:type|kind|role|status|state|provider|model|currency|locale|timezone|hash|operator)$/,
);
