import type { Library } from '../library.js';
import { encodesHtml } from '../common-roles.js';

export default {
  name: 'HTML escapers',
  packages: ['he', 'html-escaper', 'entities', 'html-entities', 'validator', 'handlebars'],
  members: {
    '{escape,encode,escapeUTF8,escapeText,encodeHTML,encodeXML,escapeExpression}()':
      encodesHtml('0'),
  },
} satisfies Library;
