import type { Library } from '../library.js';
import { gives, sink } from '../common-roles.js';
import { methodOn } from '../recognisers.js';
import { HTTP_METHODS, nodeRequest, writesBody, writesChunk } from './requests.js';

export default {
  name: 'Express',
  packages: ['express', 'express-serve-static-core'],
  aliases: {
    $router: ['()', '{Router,Express,Application}()', `$router.{${HTTP_METHODS},use,route}()`],
    $response: [
      'Response()',
      '$response.{status,type,contentType,set,header,setHeader,writeHead,cookie,attachment}()',
    ],
  },
  members: {
    [`$router.{${HTTP_METHODS},use}()`]: {
      is: 'callback',
      at: '*[]',
      params: [nodeRequest, '@$response', '$plain'],
    },
    'Request()': gives(nodeRequest),
    '$response.locals': gives('$session'),
    '$response.{type,contentType,set,header,setHeader,writeHead}()': { is: 'mutator' },
    '$response.{send,end}()': writesBody,
    '$response.write()': writesChunk,
    '$response.{json,jsonp}()': sink('api', '0'),
    '$response.render()': sink('screen', '1'),
  },
  recognise: methodOn(/^res(?:ponse)?$/, '$response', ['send', 'json', 'status', 'type']),
} satisfies Library;
