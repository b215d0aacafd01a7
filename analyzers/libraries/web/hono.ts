import { gives, sink } from '../common-roles.js';
import type { CallbackRole, Library, Selector, SubscribeRole } from '../library.js';
import { HTTP_METHODS } from './requests.js';

const handles: CallbackRole = { is: 'callback', at: '*', params: ['@$context', '$plain'] };

/** What a middleware has set, which is most often who the caller is. */
function variable(name: Selector): SubscribeRole {
  return { is: 'subscribe', channel: [name], result: '$payload', otherwise: '$session' };
}

export default {
  name: 'Hono',
  packages: ['hono', '@hono/zod-openapi'],
  aliases: {
    $app: ['{Hono,OpenAPIHono}()', `$app.{${HTTP_METHODS},use,on,openapi,route,basePath}()`],
    $context: ['Context()'],
  },
  members: {
    [`$app.{${HTTP_METHODS},use,on,openapi}()`]: handles,
    'createMiddleware()': handles,
    '$context.req': gives({ parseBody: { '()': '$upload' }, '*': '$input' }),
    '$context.set()': { is: 'publish', channel: ['0'], payload: ['1'] },
    '$context.get()': variable('0'),
    '$context.var.*': variable('member'),
    '$context.html()': sink('html', '0'),
    '$context.{json,text,body}()': sink('api', '0'),
    // The tag escapes what is put in it, unless that was marked with `raw`.
    'html()': { is: 'encoder', safeFor: ['html'], from: ['*'] },
    'raw()': sink('html', '0'),
  },
} satisfies Library;
