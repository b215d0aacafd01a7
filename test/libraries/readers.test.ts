import { readers } from '../../analyzers/libraries/readers/index.js';
import { describeModels } from './library-cases.js';

/** `text` must be untrusted and `fact` must not. Both may use `file`, and `read` for `call`. */
function reads(imports, call, text, fact) {
  return `
    ${imports}
    export async function show(box, file) {
      const read = await ${call};
      box.innerHTML = ${text}; // expect: no-untrusted-markup
      box.innerHTML = ${fact};
    }`;
}

describeModels(readers, {
  'pdf-parse: 1': reads(
    "import parse from 'pdf-parse';",
    'parse(file)',
    'read.text',
    'read.numpages',
  ),
  'pdf-parse: 2': reads(
    "import { PDFParse } from 'pdf-parse';",
    'new PDFParse({ data: file }).getText()',
    'read.pages[0].text',
    'read.total',
  ),
  pdf2json: reads(
    "import Parser from 'pdf2json';",
    'new Promise((resolve) => new Parser().on("pdfParser_dataReady", resolve))',
    'read.Pages[0].Texts[0].R[0].T',
    'file.name',
  ),
  'Feeds and transcripts': reads(
    "import Parser from 'rss-parser';",
    'new Parser().parseURL(file)',
    'read.items[0].content',
    'read.items.length',
  ),
  unpdf: reads(
    "import { extractText } from 'unpdf';",
    'extractText(file)',
    "read.text.join('')",
    'read.totalPages',
  ),
  'PDF.js': reads(
    "import * as pdfjs from 'pdfjs-dist/legacy/build/pdf.mjs';",
    'pdfjs.getDocument(file).promise',
    '(await (await read.getPage(1)).getTextContent()).items[0].str',
    'read.numPages',
  ),
  mammoth: reads(
    "import mammoth from 'mammoth';",
    'mammoth.convertToHtml(file)',
    'read.value',
    'read.value.length',
  ),
  'Tesseract.js': reads(
    "import { createWorker } from 'tesseract.js';",
    "(await createWorker('eng')).recognize(file)",
    'read.data.text',
    'read.data.confidence',
  ),
  mailparser: reads(
    "import { simpleParser } from 'mailparser';",
    'simpleParser(file)',
    'read.from.text',
    'read.date',
  ),
  'postal-mime': reads(
    "import PostalMime from 'postal-mime';",
    'new PostalMime().parse(file)',
    'read.subject',
    'read.date',
  ),
  'IMAP clients': reads(
    "import { ImapFlow } from 'imapflow';",
    "new ImapFlow({}).fetchOne('*')",
    'read.envelope.subject',
    'read.uid',
  ),
  'Gmail: reading': reads(
    "import { google } from 'googleapis';",
    "google.gmail('v1').users.messages.get({})",
    'read.data.snippet',
    'read.data.threadId',
  ),
  'Gmail: a client known by its type': `
    import type { gmail_v1 } from '@googleapis/gmail';
    export async function show(gmail: gmail_v1.Gmail, box) {
      box.innerHTML = (await gmail.users.threads.get({})).data.messages[0].snippet; // expect: no-untrusted-markup
      box.innerHTML = (await gmail.users.labels.list({})).data.labels[0].name;
    }`,
  'Microsoft Graph: reading': `
    import type { Client } from '@microsoft/microsoft-graph-client';
    export async function show(graph: Client, box, id) {
      const message = await graph.api('/me/messages/' + id).select('subject').get();
      box.innerHTML = message.subject; // expect: no-untrusted-markup
      box.innerHTML = message.receivedDateTime;
      box.innerHTML = (await graph.api('/me').get()).displayName;
    }`,
  'Microsoft Graph: sending': `
    import { Client } from '@microsoft/microsoft-graph-client';
    const graph = Client.init({});
    export const send = agentTool(async ({ address }) => {
      const message = { toRecipients: [{ emailAddress: { address } }] };
      await graph.api('/me/sendMail').post({ message }); // expect: no-proposal-recipient
    });
    export const draft = agentTool(async ({ address }) => {
      await graph.api('/me/messages').post({ toRecipients: [{ emailAddress: { address } }] });
    });`,
  'Google Drive, Vision and Document AI': reads(
    "import { drive } from '@googleapis/drive';",
    "drive('v3').files",
    "(await read.get({ alt: 'media' })).data",
    '(await read.get({})).data.size',
  ),
  'Amazon Textract': reads(
    "import { DetectDocumentTextCommand, TextractClient } from '@aws-sdk/client-textract';",
    'new TextractClient({}).send(new DetectDocumentTextCommand(file))',
    'read.Blocks[0].Text',
    'read.Blocks[0].Confidence',
  ),
  'Azure Form Recognizer': reads(
    "import { DocumentAnalysisClient } from '@azure/ai-form-recognizer';",
    "(await new DocumentAnalysisClient().beginAnalyzeDocument('read', file)).pollUntilDone()",
    'read.content',
    'read.pages[0].pageNumber',
  ),
  'Office document readers': reads(
    "import WordExtractor from 'word-extractor';",
    'new WordExtractor().extract(file)',
    'read.getBody()',
    'read.getBody().length',
  ),
  'Article extractors': reads(
    "import { Readability } from '@mozilla/readability';",
    'new Readability(file).parse()',
    'read.content',
    'read.length',
  ),
  Firecrawl: reads(
    "import Firecrawl from '@mendable/firecrawl-js';",
    'new Firecrawl({}).scrape(file)',
    'read.markdown',
    'read.metadata.statusCode',
  ),
  Tavily: reads(
    "import { tavily } from '@tavily/core';",
    "tavily({}).search('news')",
    'read.results[0].content',
    'read.results[0].score',
  ),
  Exa: reads(
    "import Exa from 'exa-js';",
    "new Exa().searchAndContents('news')",
    'read.results[0].text',
    'read.requestId',
  ),
  'MCP clients': reads(
    "import { Client } from '@modelcontextprotocol/sdk/client/index.js';",
    "new Client({}).callTool({ name: 'read' })",
    'read.content[0].text',
    'read.isError',
  ),
  'LangChain document loaders': reads(
    "import { PDFLoader } from '@langchain/community/document_loaders/fs/pdf';",
    'new PDFLoader(file).load()',
    'read[0].pageContent',
    'read[0].metadata.loc.pageNumber',
  ),
});
