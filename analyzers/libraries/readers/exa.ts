import type { Library } from '../library.js';
import { WEB_TEXT } from './documents.js';

export default {
  name: 'Exa',
  packages: ['exa-js'],
  aliases: { $client: ['()', 'Exa()'] },
  members: {
    '$client.{search,searchAndContents,findSimilar,findSimilarAndContents}()': WEB_TEXT,
    '$client.{getContents,answer,streamAnswer}()': WEB_TEXT,
  },
} satisfies Library;
