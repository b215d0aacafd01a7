import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

export default {
  name: 'jQuery',
  packages: ['jquery'],
  aliases: { $selection: ['()', '$selection.{find,children,closest,first,last,eq,empty}()'] },
  members: {
    '$selection.{html,append,prepend,before,after,replaceWith}()': sink('html', '*'),
    '$selection.{text,val}()': sink('screen', '0'),
  },
} satisfies Library;
