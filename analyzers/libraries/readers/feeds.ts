import type { Library } from '../library.js';
import { WEB_TEXT } from './documents.js';

export default {
  name: 'Feeds and transcripts',
  packages: ['rss-parser', 'youtube-transcript'],
  members: {
    '().{parseURL,parseString}()': WEB_TEXT,
    'YoutubeTranscript.fetchTranscript()': WEB_TEXT,
  },
} satisfies Library;
