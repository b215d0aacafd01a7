import type { SourceRole } from '../library.js';

/** Fields of a parsed document that hold counts and positions. */
const LAYOUT = [
  ...['numpages', 'numrender', 'numPages', 'totalPages', 'total', 'num', 'pageNumber'],
  ...['version', 'width', 'height', 'transform', 'hasEOL', 'confidence', 'bbox', 'jobId'],
];

/** Fields of a message that its sender does not write. */
const ENVELOPE = [
  ...['id', 'uid', 'seq', 'threadId', 'historyId', 'labelIds', 'attachmentId', 'partId'],
  ...['date', 'internalDate', 'size', 'sizeEstimate', 'flags', 'checksum'],
  ...['nextPageToken', 'resultSizeEstimate', 'status'],
];

export function documentText(what: string): SourceRole {
  return { is: 'source', what, except: LAYOUT };
}

export const PDF_TEXT = documentText('the text of a PDF');

export function mailText(...alsoExcept: string[]): SourceRole {
  return { is: 'source', what: 'the text of an email', except: [...ENVELOPE, ...alsoExcept] };
}

export const WEB_TEXT: SourceRole = {
  is: 'source',
  what: 'the text of a web page',
  except: [
    ...['id', 'requestId', 'success', 'status', 'statusCode', 'score', 'query'],
    ...['responseTime', 'publishedDate', 'completed', 'total', 'creditsUsed', 'costDollars'],
  ],
};
