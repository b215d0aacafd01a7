import type { Template } from '../library.js';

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
