import type { ActionRole, Library, Selector } from '../library.js';

function publishes(input: Selector): ActionRole {
  return {
    is: 'action',
    what: 'sends a notification',
    when: { at: input },
    recipient: [`${input}.{PhoneNumber,TopicArn,TargetArn}`],
  };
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
