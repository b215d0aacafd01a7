import { queues } from '../../analyzers/libraries/queues/index.js';
import { copies, describeModels, onlyReads } from './library-cases.js';

/** The model's `to` is published on one channel, and only that channel's worker receives it. */
function carries(setUp, publish, subscribe) {
  return `
    ${setUp}
    ${subscribe('invites')} // expect: no-proposal-recipient
    ${subscribe('digests')}
    export const invite = agentTool(async ({ to }) => {
      await ${publish};
    });`;
}

const INNGEST = "import { Inngest } from 'inngest'; const inngest = new Inngest({});";

describeModels(queues, {
  BullMQ: carries(
    "import { Queue, Worker } from 'bullmq';",
    "new Queue('invites').add('one', { to })",
    (name) => `new Worker('${name}', (job) => mail(job.data.to));`,
  ),
  'Inngest: 3': carries(
    INNGEST,
    "inngest.send([{ name: 'invites', data: { to } }])",
    (name) =>
      `inngest.createFunction({}, { event: '${name}' }, ({ event, step }) => step.run('mail', () => mail(event.data.to)));`,
  ),
  'Inngest: 4': carries(
    INNGEST,
    "inngest.send({ name: 'invites', data: { to } })",
    (name) =>
      `inngest.createFunction({ triggers: [{ event: '${name}' }] }, ({ event }) => mail(event.data.to));`,
  ),
  'Inngest: steps': `
    ${INNGEST}
    inngest.createFunction({}, { cron: '0 * * * *' }, async ({ step }) => {
      const data = await step.run('read', () => ({ text: letter(), title: 'Letter' }));
      await step.sendEvent('next', { name: 'read', data });
    });
    inngest.createFunction({}, { event: 'read' }, ({ event }) => {
      document.body.innerHTML = event.data.text; // expect: no-untrusted-markup
      document.body.innerHTML = event.data.title;
    });`,
  'Trigger.dev': carries(
    "import { task } from '@trigger.dev/sdk';",
    'invites.trigger({ to })',
    (name) => `export const ${name} = task({ id: '${name}', run: (payload) => mail(payload.to) });`,
  ),
  amqplib: carries(
    "import amqp from 'amqplib'; const channel = await (await amqp.connect('url')).createChannel();",
    "channel.sendToQueue('invites', Buffer.from(JSON.stringify({ to })))",
    (name) =>
      `channel.consume('${name}', ({ content }) => mail(JSON.parse(content.toString()).to));`,
  ),
  'Redis: reading': onlyReads(
    "import Redis from 'ioredis';",
    'new Redis().get(`rota:${day}`)',
    'new Redis().eval(day)',
  ),
  Redis: carries(
    "import Redis from 'ioredis'; const redis = new Redis();",
    "redis.lpush('invites', JSON.stringify({ to }))",
    (name) =>
      `export const ${name} = async () => mail(JSON.parse(await redis.rpop('${name}')).to);`,
  ),
  'Google Cloud Pub/Sub': copies(
    "import { PubSub } from '@google-cloud/pubsub';",
    "new PubSub().topic('a').publishMessage({ json: entry })",
  ),
  'pg-boss': carries(
    "import PgBoss from 'pg-boss'; const boss = new PgBoss();",
    "boss.send('invites', { to })",
    (name) => `boss.work('${name}', ([job]) => mail(job.data.to));`,
  ),
  'Amazon SQS': carries(
    "import { ReceiveMessageCommand, SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs'; const sqs = new SQSClient({});",
    "sqs.send(new SendMessageCommand({ QueueUrl: 'invites', MessageBody: JSON.stringify({ to }) }))",
    (name) =>
      `export const ${name} = async () => mail(JSON.parse((await sqs.send(new ReceiveMessageCommand({ QueueUrl: '${name}' }))).Messages[0].Body).to);`,
  ),
  KafkaJS: carries(
    "import { Kafka } from 'kafkajs'; const kafka = new Kafka({});",
    "kafka.producer().send({ topic: 'invites', messages: [{ value: to }] })",
    (name) =>
      `const ${name} = kafka.consumer({}); await ${name}.subscribe({ topic: '${name}' }); await ${name}.run({ eachMessage: ({ message }) => mail(message.value.toString()) });`,
  ),
  QStash: `
    import { Client } from '@upstash/qstash';
    export async function forward() {
      const { id, body } = await review();
      await new Client().publishJSON({ url: 'https://example.com', body: { body } }); // expect: require-trust-label
      await new Client().publishJSON({ url: 'https://example.com', body: { id } });
    }`,
});
