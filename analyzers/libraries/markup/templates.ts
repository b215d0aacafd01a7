import type { Library, Role, Selector } from '../library.js';
import { encodesHtml } from '../common-roles.js';

/** These escape what they fill in, unless the template has one of the marks that turn that off. */
function fills(template: Selector, data: Selector): Role {
  const unless = { at: template, contains: ['{{{', '{{&', '<%-', '| safe', '|safe'] };
  return { ...encodesHtml(data), when: { at: template, contains: [''] }, unless };
}

export default {
  name: 'Template engines',
  packages: ['handlebars', 'mustache', 'ejs', 'nunjucks'],
  members: {
    '{render,renderString}()': fills('0', '1'),
    'compile()()': fills('this.compile().0', '0'),
  },
} satisfies Library;
