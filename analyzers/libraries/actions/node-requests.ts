import type { Library, RequestRole } from '../library.js';

const request = {
  is: 'request',
  method: ['{0,1}.method'],
  defaultMethod: 'GET',
} satisfies Partial<RequestRole>;

const hasHost = { at: '0.{host,hostname}' };

export default {
  name: 'Node.js HTTP client',
  packages: ['http', 'https'],
  members: {
    '{request,get}()': [
      { ...request, when: hasHost, baseUrl: [hasHost.at], url: ['0.path'] },
      { ...request, unless: hasHost, url: ['0'] },
    ],
  },
} satisfies Library;
