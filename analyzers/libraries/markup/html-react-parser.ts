import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

export default {
  name: 'html-react-parser',
  packages: ['html-react-parser', 'react-html-parser'],
  members: { '()': sink('html', '0') },
} satisfies Library;
