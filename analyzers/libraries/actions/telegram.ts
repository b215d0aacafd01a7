import type { Library, Role, Selector } from '../library.js';
import { sink } from '../common-roles.js';

/** A message is plain text unless its options name a `parse_mode`. */
function formatted(text: Selector, options: Selector): Role[] {
  const at = `${options}.parse_mode`;
  return [
    { ...sink('html', text), when: { at, equals: ['HTML'] } },
    { ...sink('markdown', text), when: { at, equals: ['Markdown', 'MarkdownV2'] } },
  ];
}

export default {
  name: 'Telegram',
  packages: ['grammy', 'telegraf', 'node-telegram-bot-api'],
  aliases: { $api: ['()', '{Api,Telegram}()', '{Bot,Telegraf,Context}().{api,telegram}'] },
  members: {
    '$api.sendMessage()': [
      { is: 'action', what: 'sends a Telegram message', recipient: ['0'] },
      ...formatted('1', '2'),
    ],
    'Context().reply()': formatted('0', '1'),
  },
} satisfies Library;
