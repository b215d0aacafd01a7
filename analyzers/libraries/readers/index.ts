import type { Library } from '../library.js';
import exa from './exa.js';
import firecrawl from './firecrawl.js';
import gmail from './gmail.js';
import mailparser from './mailparser.js';
import mammoth from './mammoth.js';
import pdfParse from './pdf-parse.js';
import pdfjs from './pdfjs.js';
import postalMime from './postal-mime.js';
import tavily from './tavily.js';
import tesseract from './tesseract.js';
import unpdf from './unpdf.js';

export const readers: Library[] = [
  exa,
  firecrawl,
  gmail,
  mailparser,
  mammoth,
  pdfParse,
  pdfjs,
  postalMime,
  tavily,
  tesseract,
  unpdf,
];
