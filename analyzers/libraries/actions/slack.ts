import type { ActionRole, Library, Role, Template } from '../library.js';
import { sink } from '../common-roles.js';

const blocks = sink('markdown', '0.**[type=mrkdwn].text', '0.**[type=markdown].text');

const formatted: Role[] = [
  blocks,
  sink('markdown', '0.markdown_text', '0.attachments.*.{text,pretext}'),
  { ...sink('markdown', '0.text'), unless: { at: '0.mrkdwn', equals: [false] } },
];

const posts: ActionRole = { is: 'action', what: 'posts to Slack', recipient: ['0.{channel,user}'] };

/** `say` and `respond` take a message or only its text, and answer where the event came from. */
const answers: Role[] = [
  ...formatted,
  { ...sink('markdown', '0'), unless: { at: '0.{text,blocks}' } },
];

const listener: Template = {
  client: '@$client',
  say: '@$answer',
  respond: '@$answer',
  context: '$session',
  '*': '$input',
};

export default {
  name: 'Slack',
  packages: ['@slack/web-api', '@slack/bolt', '@slack/webhook'],
  aliases: { $client: ['WebClient()', 'App().client'], $answer: [] },
  members: {
    'App().{event,message,command,action,shortcut,view}()': {
      is: 'callback',
      at: '-1',
      params: [listener],
    },
    '$answer()': answers,
    '$client.chat.{postMessage,postEphemeral,scheduleMessage,update}()': [posts, ...formatted],
    '$client.views.{open,publish,push,update}()': blocks,
    '$client.files.{upload,uploadV2}()': { ...posts, recipient: ['0.{channels,channel_id}'] },
    'IncomingWebhook().send()': [{ ...posts, recipient: ['this.().0'] }, ...formatted],
  },
} satisfies Library;
