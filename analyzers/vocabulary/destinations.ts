import { hasWord, nameTest, oneOf } from './words.js';

const DESTINATIONS = oneOf(`
  to cc bcc recipients? destination payee beneficiary emails? phone mobile address
`);
const DIRECTIONS = oneOf('to recipient destination payee beneficiary target forward notify');
const KINDS = oneOf('email address number phone account url to');
const PHRASES = [
  '(?:phone|mobile|account|routing) number',
  '(?:email|wallet) address',
  'bank account',
  'callback url',
].join('|');

export const namesRecipient = nameTest(
  new RegExp(
    `^(?:${DESTINATIONS}|${DIRECTIONS} ${KINDS}|${PHRASES})$|\\b(?:iban|webhook|msisdn)\\b`,
  ),
);

/** A stored destination, which later payments or messages will use. */
export const namesStoredDestination = nameTest(
  /\b(?:iban|webhook)\b|^forward(?:ing)? (?:to|address|email)$|^(?:bank|payout) account(?: number)?$/,
  /\b(?:id|secret|name|enabled)$/,
);

export const namesSending = hasWord('send mail notify forward messages? sms invite deliver');
