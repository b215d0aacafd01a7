import type { CallbackRole, Library } from '../library.js';
import { gives, sink } from '../common-roles.js';
import { HTTP_METHODS } from './requests.js';

const handles: CallbackRole = { is: 'callback', at: '*', params: ['@$context', '$plain'] };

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
    '$context.var': gives('$session'),
    '$context.get()': gives('$session'),
    '$context.html()': sink('html', '0'),
    '$context.{json,text,body}()': sink('api', '0'),
    // The tag escapes what is put in it, unless that was marked with `raw`.
    'html()': { is: 'encoder', safeFor: ['html'], from: ['*'] },
    'raw()': sink('html', '0'),
  },
} satisfies Library;
