import type { Library } from '../library.js';
import { gives } from '../common-roles.js';
import { nodeRequest, writesBody, writesChunk } from './requests.js';

export default {
  name: 'Node.js HTTP server',
  packages: ['http', 'https'],
  aliases: { $response: ['ServerResponse()', '$response.{writeHead,setHeader}()'] },
  members: {
    'createServer()': { is: 'callback', at: '-1', params: [nodeRequest, '@$response'] },
    'IncomingMessage()': gives(nodeRequest),
    '$response.{writeHead,setHeader}()': { is: 'mutator' },
    '$response.end()': writesBody,
    '$response.write()': writesChunk,
  },
} satisfies Library;
