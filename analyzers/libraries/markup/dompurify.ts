import type { Library } from '../library.js';
import { encodesHtml } from '../common-roles.js';

export default {
  name: 'DOMPurify',
  packages: ['dompurify', 'isomorphic-dompurify'],
  aliases: { $purifier: ['', '()'] },
  members: { '$purifier.sanitize()': encodesHtml('0') },
} satisfies Library;
