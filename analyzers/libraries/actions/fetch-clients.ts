import type { Library, RequestRole } from '../library.js';

/** These take an address and then options, as `fetch` does. */
function request(defaultMethod: string): RequestRole {
  return {
    is: 'request',
    url: ['0'],
    baseUrl: ['this.().0.{prefixUrl,baseUrl,baseURL}', '1.{prefixUrl,baseUrl,baseURL}'],
    method: ['1.method'],
    defaultMethod,
    body: ['1.{body,json,form}'],
    headers: ['1.headers'],
  };
}

export default {
  name: 'Clients shaped like fetch',
  packages: ['ky', 'got', 'node-fetch', 'cross-fetch', 'undici', 'ofetch', 'superagent'],
  aliases: {
    $client: ['', '{got,fetch,request,ofetch}', '$client.{create,extend}()', '{KyInstance,Got}()'],
  },
  members: {
    '$client()': request('GET'),
    '$client.{get,head}()': request('GET'),
    '$client.post()': request('POST'),
    '$client.put()': request('PUT'),
    '$client.patch()': request('PATCH'),
    '$client.delete()': request('DELETE'),
  },
} satisfies Library;
