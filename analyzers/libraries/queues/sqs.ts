import type { Library, Role, Selector, SubscribeRole } from '../library.js';
import { enqueues } from './channels.js';

function sends(input: Selector): Role[] {
  return enqueues([`${input}.QueueUrl`], `${input}.MessageBody`, `${input}.Entries.*.MessageBody`);
}

function receives(input: Selector): SubscribeRole {
  return {
    is: 'subscribe',
    channel: [`${input}.QueueUrl`],
    result: { Messages: [{ Body: '$payload', '*': '$plain' }] },
  };
}

const sent = '0.{SendMessageCommand,SendMessageBatchCommand}().0';
const received = '0.ReceiveMessageCommand().0';

export default {
  name: 'Amazon SQS',
  packages: ['@aws-sdk/client-sqs', 'aws-sdk'],
  aliases: { $command: ['{SendMessageCommand,SendMessageBatchCommand,ReceiveMessageCommand}()'] },
  members: {
    'SQSClient().send()': [
      ...sends(sent).map((role) => ({ ...role, when: { at: sent } })),
      { ...receives(received), when: { at: received } },
    ],
    'SQS().{sendMessage,sendMessageBatch}()': sends('0'),
    'SQS().receiveMessage()': receives('0'),
  },
} satisfies Library;
