import type { ActionRole, Library, Role, Selector } from '../library.js';
import { sink } from '../common-roles.js';

function publishes(input: Selector): Role[] {
  const copies = sink('queue', `${input}.{Message,MessageAttributes}`);
  const sends: ActionRole = {
    is: 'action',
    what: 'sends a notification',
    when: { at: input },
    recipient: [`${input}.{PhoneNumber,TopicArn,TargetArn}`],
  };
  return [sends, { ...copies, when: { at: `${input}.TopicArn` } }];
}

export default {
  name: 'Amazon SNS',
  packages: ['@aws-sdk/client-sns', 'aws-sdk'],
  aliases: { $command: ['PublishCommand()'] },
  members: {
    'SNSClient().send()': publishes('0.PublishCommand().0'),
    'SNS().publish()': publishes('0'),
  },
} satisfies Library;
