import { utilities } from '../../analyzers/libraries/utilities/index.js';
import { copies, describeModels, onlyReads } from './library-cases.js';

/** `measure` gives none of its `text`. */
function measures(imports, measure) {
  return `
    ${imports}
    export async function show(box) {
      const text = letter();
      box.innerHTML = text; // expect: no-untrusted-markup
      box.innerHTML = ${measure};
    }`;
}

describeModels(utilities, {
  DataLoader: `
    import DataLoader from 'dataloader';
    const loader = new DataLoader(async (ids) => ids.map((id) => ({ id, text: letter() })));
    export async function show(box, id) {
      box.innerHTML = (await loader.load(id)).text; // expect: no-untrusted-markup
      box.innerHTML = (await loader.load(id)).id;
      box.innerHTML = (await loader.loadMany([id]))[0].id;
    }`,
  Loggers: `
    import pino from 'pino';
    export async function log() {
      const { body } = await review();
      pino().child({}).info({ body }, 'Read a review'); // sink: reviews.body log
    }`,
  'Node.js file system': copies(
    "import { promises as fs } from 'node:fs';",
    "fs.writeFile('reviews.json', JSON.stringify(entry))",
  ),
  'Amazon S3': copies(
    "import { PutObjectCommand, S3Client } from '@aws-sdk/client-s3';",
    'new S3Client({}).send(new PutObjectCommand({ Body: JSON.stringify(entry) }))',
  ),
  'Blob stores': copies(
    "import { put } from '@vercel/blob';",
    "put('reviews.json', JSON.stringify(entry))",
  ),
  'Cloudflare bindings: Durable Objects': `
    class Inbox {
      latest() {
        return { text: letter(), title: 'Letter' };
      }
    }
    export async function show(env: { INBOX: DurableObjectNamespace<Inbox> }, stub: DurableObjectStub<Inbox>, box) {
      box.innerHTML = (await env.INBOX.get(env.INBOX.idFromName('a')).latest()).text; // expect: no-untrusted-markup
      box.innerHTML = (await stub.latest()).text; // expect: no-untrusted-markup
      box.innerHTML = (await stub.latest()).title;
    }`,
  'Cloudflare bindings: a Durable Object whose binding has no type': `
    import { DurableObject } from 'cloudflare:workers';
    export class Inbox extends DurableObject {
      latest() {
        return { text: letter(), title: 'Letter' };
      }
    }
    export async function show(env, box) {
      const stub = env.INBOX.get(env.INBOX.idFromName('a'));
      box.innerHTML = (await stub.latest()).text; // expect: no-untrusted-markup
      box.innerHTML = (await stub.latest()).title;
      box.innerHTML = (await env.CACHE.get('a')).latest().text;
    }`,
  'Cloudflare bindings: R2': copies(
    'const bucket = process.env.BUCKET as R2Bucket;',
    "bucket.put('reviews.json', JSON.stringify(entry))",
  ),
  'CSV and spreadsheet writers: csv-writer': copies(
    "import { createObjectCsvWriter } from 'csv-writer';",
    'createObjectCsvWriter({}).writeRecords([entry])',
  ),
  'CSV and spreadsheet writers: fast-csv': copies(
    "import { format } from 'fast-csv';",
    'format({}).write(entry)',
  ),
  'Lenient JSON parsers': `
    import { generateText } from 'ai';
    import JSON5 from 'json5';
    export async function run(settings) {
      const { text } = await generateText({ prompt: 'Who?' });
      await mail(JSON5.parse(text).to); // expect: no-proposal-recipient
      await mail(JSON5.parse(settings).to);
    }`,
  'Archive writers': copies(
    "import JSZip from 'jszip';",
    "new JSZip().folder('data').file('a.json', JSON.stringify(entry))",
  ),
  'CSV and spreadsheet writers: SheetJS': copies(
    "import * as XLSX from 'xlsx';",
    'XLSX.utils.json_to_sheet([entry])',
  ),
  'Node.js file system: through a serialiser': copies(
    "import { stringify } from 'csv-stringify/sync'; import fs from 'node:fs';",
    "fs.writeFileSync('a.csv', stringify([entry]))",
  ),
  'Data warehouses': copies(
    "import { BigQuery } from '@google-cloud/bigquery';",
    "new BigQuery().dataset('a').table('b').insert([entry])",
  ),
  'Data warehouses: reading': onlyReads(
    "import { createClient } from '@clickhouse/client';",
    'createClient({}).query({ query_params: { day } })',
    'createClient({}).command({ query_params: { day } })',
  ),
  'Google Calendar and Sheets': onlyReads(
    "import { google } from 'googleapis';",
    "google.calendar('v3').events.list({ timeMin: day })",
    "google.calendar('v3').events.quickAdd({ text: day })",
  ),
  'Loggers: telemetry': `
    import * as Sentry from '@sentry/node';
    import debug from 'debug';
    export async function run() {
      Sentry.captureMessage((await review()).body); // sink: reviews.body log
      debug('app')((await review()).body); // sink: reviews.body log
    }`,
  'Token counters': measures("import { countTokens } from 'gpt-tokenizer';", 'countTokens(text)'),
  'Embedding clients': measures(
    "import { CohereClient } from 'cohere-ai';",
    'await new CohereClient().embed({ texts: [text] })',
  ),
  'Id generators': `
    import Stripe from 'stripe';
    import { v4 } from 'uuid';
    const { refunds } = new Stripe('key');
    export const tools = (session) => [
      agentTool(({ amount }) => refunds.create({ charge: session.charge, amount: Math.min(amount, 500) }, { idempotencyKey: session.charge + v4() })), // expect: require-aggregate-bound
      agentTool(({ amount }) => refunds.create({ charge: session.charge, amount: Math.min(amount, 500) }, { idempotencyKey: session.charge })),
    ];`,
});
