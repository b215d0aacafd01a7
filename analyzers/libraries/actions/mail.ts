import type { Role, Selector } from '../library.js';
import { sink } from '../common-roles.js';

/** Sending a message: who it goes to, and the part that a mail client renders as HTML. */
export function sendsMail(recipient: Selector[], html: Selector[]): Role[] {
  return [{ is: 'action', what: 'sends mail', recipient }, sink('html', ...html)];
}

/** For the usual field names, in the message at `at`. */
export function sendsMessageAt(...at: Selector[]): Role[] {
  return sendsMail(
    at.map((message) => `${message}.{to,cc,bcc}`),
    at.map((message) => `${message}.html`),
  );
}
