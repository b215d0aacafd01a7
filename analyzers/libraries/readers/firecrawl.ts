import type { Library } from '../library.js';
import { WEB_TEXT } from './documents.js';

export default {
  name: 'Firecrawl',
  packages: ['@mendable/firecrawl-js', 'firecrawl'],
  aliases: { $client: ['()', '{Firecrawl,FirecrawlApp,FirecrawlClient}()', '$client.v1'] },
  members: {
    '$client.{scrape,crawl,search,extract,batchScrape,getCrawlStatus,getBatchScrapeStatus}()':
      WEB_TEXT,
    '$client.{parse,agent,getAgentStatus,getExtractStatus,checkBatchScrapeStatus}()': WEB_TEXT,
    '$client.{scrapeUrl,crawlUrl,batchScrapeUrls,checkCrawlStatus,deepResearch}()': WEB_TEXT,
  },
} satisfies Library;
