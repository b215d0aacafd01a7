import type { Library } from '../library.js';
import azureDocuments from './azure-documents.js';
import exa from './exa.js';
import feeds from './feeds.js';
import firecrawl from './firecrawl.js';
import gmail from './gmail.js';
import googleDocuments from './google-documents.js';
import imap from './imap.js';
import langchainLoaders from './langchain-loaders.js';
import mailparser from './mailparser.js';
import mammoth from './mammoth.js';
import mcpClient from './mcp-client.js';
import microsoftGraph from './microsoft-graph.js';
import officeDocuments from './office-documents.js';
import pdfParse from './pdf-parse.js';
import pdf2json from './pdf2json.js';
import pdfjs from './pdfjs.js';
import postalMime from './postal-mime.js';
import readability from './readability.js';
import tavily from './tavily.js';
import tesseract from './tesseract.js';
import textract from './textract.js';
import unpdf from './unpdf.js';

export const readers: Library[] = [
  azureDocuments,
  exa,
  feeds,
  firecrawl,
  gmail,
  googleDocuments,
  imap,
  langchainLoaders,
  mailparser,
  mammoth,
  mcpClient,
  microsoftGraph,
  officeDocuments,
  pdfParse,
  pdf2json,
  pdfjs,
  postalMime,
  readability,
  tavily,
  tesseract,
  textract,
  unpdf,
];
