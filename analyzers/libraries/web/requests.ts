import { sink } from '../common-roles.js';
import type { Role, Template, Test } from '../library.js';

/** The request of a Node server, with what sign-in and upload middleware add to it. */
export const nodeRequest: Template = {
  user: '$session',
  session: '$session',
  auth: '$session',
  userId: '$session',
  tenantId: '$session',
  file: '$upload',
  files: '$upload',
  '*': '$input',
};

export const HTTP_METHODS = 'get,post,put,patch,delete,all,head,options';

const HEADERS = 'this.{type,contentType,set,header,setHeader,writeHead}().-1.**';

const isHtml: Test = { at: HEADERS, contains: ['html'] };

const isNotHtml: Test = {
  at: HEADERS,
  contains: ['text/plain', 'text/event-stream', 'csv', 'json', 'txt'],
  equals: ['text'],
};

const declaresHtml: Test = { at: '1.headers.*', contains: ['text/html'] };

/** `new Response(body, { headers })`, which is plain text unless a header says otherwise. */
export const makesResponse: Role[] = [
  { ...sink('html', '0'), when: declaresHtml },
  { ...sink('api', '0'), unless: declaresHtml },
];

/** Writing a body, which is a page unless the response was given another content type. */
export const writesBody: Role[] = [
  { ...sink('page', '0'), unless: isNotHtml },
  { ...sink('api', '0'), when: isNotHtml },
];

/** A stream's headers are often set out of sight, so a chunk is markup only if something says so. */
export const writesChunk: Role[] = [
  { ...sink('page', '0'), when: isHtml },
  { ...sink('page', '0'), when: { at: '0', contains: ['<'] }, unless: isNotHtml },
  { ...sink('api', '0'), unless: isHtml },
];
