import type { ActionRole, Library, Role } from '../library.js';
import { sink } from '../common-roles.js';

const blocks = sink('markdown', '0.**[type=mrkdwn].text', '0.**[type=markdown].text');

const formatted: Role[] = [
  blocks,
  sink('markdown', '0.markdown_text', '0.attachments.*.{text,pretext}'),
  { ...sink('markdown', '0.text'), unless: { at: '0.mrkdwn', equals: [false] } },
];

const posts: ActionRole = { is: 'action', what: 'posts to Slack', recipient: ['0.{channel,user}'] };

export default {
  name: 'Slack',
  packages: ['@slack/web-api', '@slack/bolt', '@slack/webhook'],
  aliases: { $client: ['WebClient()', 'App().client'] },
  members: {
    '$client.chat.{postMessage,postEphemeral,scheduleMessage,update}()': [posts, ...formatted],
    '$client.views.{open,publish,push,update}()': blocks,
    '$client.files.{upload,uploadV2}()': { ...posts, recipient: ['0.{channels,channel_id}'] },
    'IncomingWebhook().send()': [{ ...posts, recipient: ['this.().0'] }, ...formatted],
  },
} satisfies Library;
