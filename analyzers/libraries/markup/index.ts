import type { Library } from '../library.js';
import dompurify from './dompurify.js';
import htmlSanitisers from './html-sanitisers.js';
import reactMarkdown from './react-markdown.js';

export const markup: Library[] = [dompurify, htmlSanitisers, reactMarkdown];
