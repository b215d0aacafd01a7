import type { Library } from '../library.js';
import { WEB_TEXT } from './documents.js';

export default {
  name: 'Tavily',
  packages: ['@tavily/core', 'tavily'],
  members: {
    '{tavily,TavilyClient}().{search,searchQNA,searchContext,extract,crawl,research,getResearch}()':
      WEB_TEXT,
  },
} satisfies Library;
