import type { ActionRole, Library } from '../library.js';
import { sink } from '../common-roles.js';

const posts: ActionRole = { is: 'action', what: 'posts to Discord' };
const content = sink('markdown', '0');

export default {
  name: 'Discord',
  packages: ['discord.js'],
  aliases: { $directory: ['Client().{channels,users}', '$directory.cache'] },
  members: {
    '$directory.{fetch,get}().send()': [{ ...posts, recipient: ['this.{fetch,get}().0'] }, content],
    'WebhookClient().send()': [{ ...posts, recipient: ['this.().0'] }, content],
    '{TextChannel,DMChannel,User}().send()': [posts, content],
    '{Message,ChatInputCommandInteraction}().{reply,editReply,followUp}()': content,
  },
} satisfies Library;
