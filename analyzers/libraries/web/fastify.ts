import type { CallbackRole, Library, Selector, Test } from '../library.js';
import { gives, sink } from '../common-roles.js';
import { methodOn } from '../recognisers.js';
import { HTTP_METHODS, nodeRequest } from './requests.js';

const handlerAt = (at: Selector): CallbackRole => ({
  is: 'callback',
  at,
  params: [nodeRequest, '@$reply'],
  responds: true,
});

/** Fastify sends a string as plain text unless it is told otherwise. */
const isHtml: Test = { at: 'this.{type,header}().-1', contains: ['html'] };

export default {
  name: 'Fastify',
  packages: ['fastify'],
  aliases: {
    $app: ['()', '{fastify,FastifyInstance}()', `$app.{${HTTP_METHODS},withTypeProvider}()`],
    $reply: ['FastifyReply()', '$reply.{code,status,type,header,headers}()'],
  },
  members: {
    [`$app.{${HTTP_METHODS}}()`]: [handlerAt('-1'), handlerAt('-1.handler')],
    '$app.route()': handlerAt('0.handler'),
    '$app.register()': { is: 'callback', at: '0', params: ['@$app', '=1'] },
    'FastifyRequest()': gives(nodeRequest),
    '$reply.{type,header}()': { is: 'mutator' },
    '$reply.send()': [
      { ...sink('html', '0'), when: isHtml },
      { ...sink('api', '0'), unless: isHtml },
    ],
  },
  recognise: methodOn(/^reply$/, '$reply', ['send', 'code', 'status', 'type', 'header']),
} satisfies Library;
