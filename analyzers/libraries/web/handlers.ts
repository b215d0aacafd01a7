import type { CallbackRole, Library } from '../library.js';
import { sink } from '../common-roles.js';
import { HTTP_METHODS } from './requests.js';

const responds: CallbackRole = {
  is: 'callback',
  at: '*',
  params: [{ context: '$session', user: '$session', '*': '$input' }],
  responds: true,
};

export default {
  name: 'Elysia, h3, SvelteKit and TanStack Start',
  packages: ['elysia', 'h3', '@sveltejs/kit', '@tanstack/react-start'],
  aliases: {
    $app: ['Elysia()', `$app.{${HTTP_METHODS},use,derive,decorate,state,guard}()`],
    $function: ['createServerFn()', '$function.{middleware,validator,inputValidator}()'],
  },
  members: {
    [`$app.{${HTTP_METHODS}}()`]: responds,
    '{defineEventHandler,eventHandler}()': responds,
    '$function.handler()': responds,
    'json()': sink('api', '0'),
  },
} satisfies Library;
