import type { Library } from '../library.js';
import { encodesHtml } from '../common-roles.js';

export default {
  name: 'HTML sanitisers',
  packages: ['sanitize-html', 'xss', 'escape-html', 'validator/lib/escape'],
  members: {
    '()': encodesHtml('0'),
    '{filterXSS,escapeHtml}()': encodesHtml('0'),
    'FilterXSS().process()': encodesHtml('0'),
  },
} satisfies Library;
