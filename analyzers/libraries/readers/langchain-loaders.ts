import type { Library } from '../library.js';
import { documentText, WEB_TEXT } from './documents.js';

export default {
  name: 'LangChain document loaders',
  packages: ['langchain', '@langchain/*'],
  aliases: {
    $fileLoader: ['{PDFLoader,WebPDFLoader,DocxLoader,PPTXLoader,EPubLoader,UnstructuredLoader}()'],
    $webLoader: [
      '{CheerioWebBaseLoader,PuppeteerWebBaseLoader,PlaywrightWebBaseLoader}()',
      '{RecursiveUrlLoader,SitemapLoader,FireCrawlLoader,YoutubeLoader}()',
      'YoutubeLoader.createFromUrl()',
    ],
    $search: ['{TavilySearch,TavilySearchResults,DuckDuckGoSearch,BraveSearch,SerpAPI}()'],
  },
  members: {
    '$fileLoader.{load,loadAndSplit}()': documentText('the text of a document'),
    '$webLoader.{load,loadAndSplit,scrape}()': WEB_TEXT,
    '$search.{invoke,call}()': WEB_TEXT,
  },
} satisfies Library;
