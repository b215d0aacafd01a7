import type { Library } from '../library.js';
import { gives, sink } from '../common-roles.js';
import { HTTP_METHODS, nodeRequest } from './requests.js';

export default {
  name: 'Koa',
  packages: ['koa', '@koa/router', 'koa-router'],
  aliases: {
    $app: ['()', 'Router()', `$app.{${HTTP_METHODS},use}()`],
    $context: ['{Context,ParameterizedContext,RouterContext}()'],
  },
  members: {
    [`$app.{${HTTP_METHODS},use}()`]: { is: 'callback', at: '*', params: ['@$context', '$plain'] },
    '$context.{state,session}': gives('$session'),
    '$context.{request,req}': gives(nodeRequest),
    '$context.{params,query,headers}': gives('$input'),
    '$context.{file,files}': gives('$upload'),
    '$context.body.@assigned()': sink('page', '0'),
    '$context.response.body.@assigned()': sink('page', '0'),
    '$context.throw()': { is: 'exit' },
  },
} satisfies Library;
