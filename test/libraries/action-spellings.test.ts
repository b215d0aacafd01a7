import { test } from 'vitest';
import { expectCase } from './library-cases.js';

const RECIPIENT = '// expect: no-proposal-recipient';
const MARKUP = '// expect: no-untrusted-markup';
const UNBOUNDED = '// expect: require-amount-bound';

/** The less common ways to make a client, address a message or show text. */
test.each(
  Object.entries({
    'mail clients, in CommonJS': `
      const sendgrid = require('@sendgrid/mail');
      const twilio = require('twilio')('sid', 'token');
      const postmark = new (require('postmark').ServerClient)('token');
      const { SES } = require('aws-sdk');
      const mailgun = require('mailgun-js')({});
      export const a = agentTool(({ to }) => sendgrid.send([{ to: { email: to } }])); ${RECIPIENT}
      export const b = agentTool(({ number }) => twilio.messages.create({ to: \`whatsapp:\${number}\` })); ${RECIPIENT}
      export const c = agentTool(({ who }) => postmark.sendEmail({ To: 'desk@example.com', Bcc: who })); ${RECIPIENT}
      export const d = agentTool(({ who }) => new SES().sendEmail({ Destination: { ToAddresses: [who] } }).promise()); ${RECIPIENT}
      export const e = agentTool(({ who }) => mailgun.messages().send({ to: who })); ${RECIPIENT}
      export const f = agentTool(({ words }) => sendgrid.send({ to: 'desk@example.com', subject: words, text: words }));`,
    'mail clients that are known by type': `
      import type Mail from 'nodemailer/lib/mailer';
      import type { MailerService } from '@nestjs-modules/mailer';
      import type { Resend } from 'resend';
      export const a = (mailer: Mail) => agentTool(({ who }) => mailer.sendMail({ envelope: { to: who } })); ${RECIPIENT}
      export const b = (mailer: MailerService) => agentTool(({ who }) => mailer.sendMail({ cc: who })); ${RECIPIENT}
      export const c = (deps: { resend: Resend }) => agentTool(({ who }) => deps.resend.emails.send({ to: [who] })); ${RECIPIENT}`,
    'Gmail: the recipient is a header of the raw message': `
      import { google } from 'googleapis';
      const { messages, drafts } = google.gmail({ version: 'v1' }).users;
      const encode = (lines) => Buffer.from(lines.join('\\r\\n')).toString('base64url');
      export const open = agentTool(({ to }) => messages.send({ requestBody: { raw: encode([\`To: \${to}\`, '', 'Hello']) } })); ${RECIPIENT}
      export const fixed = agentTool(({ words }) => messages.send({ requestBody: { raw: encode(['To: desk@example.com', '', words]) } }));
      export const draft = agentTool(({ to }) => drafts.create({ requestBody: { message: { raw: encode([\`To: \${to}\`]) } } }));`,
    requests: `
      import axios from 'axios';
      import superagent from 'superagent';
      import type { HttpService } from '@nestjs/axios';
      export const a = agentTool(({ hook }) => axios({ method: 'post', url: hook })); ${RECIPIENT}
      export const b = agentTool(({ hook }) => fetch(new Request(hook, { method: 'POST' }))); ${RECIPIENT}
      export const c = agentTool(({ hook }) => fetch(new URL('/notify', hook), { method: 'POST' })); ${RECIPIENT}
      export const d = agentTool(({ hook }) => globalThis.fetch(\`https://\${hook}/notify\`, { method: 'PUT' })); ${RECIPIENT}
      export const f = agentTool(({ hook }) => superagent.post(hook).send({})); ${RECIPIENT}
      export const g = (http: HttpService) => agentTool(({ hook }) => http.post(hook, {})); ${RECIPIENT}
      export const h = agentTool(({ topic }) => axios.post(\`https://example.com/topics/\${topic}\`, { topic }));`,
    'Stripe, in CommonJS and by type': `
      import type Stripe from 'stripe';
      const stripe = require('stripe')('key');
      export const a = agentTool(({ sum }) => stripe.payouts.create({ amount: sum * 100 })); ${UNBOUNDED}
      export const b = (client: Stripe) => agentTool(({ sum }) => client.transfers.createReversal('tr', { amount: sum })); ${UNBOUNDED}
      export const c = agentTool(({ topic }) => stripe.products.search({ query: topic }));`,
    'Slack: Bolt listeners': `
      import { App } from '@slack/bolt';
      const app = new App({});
      app.event('app_mention', async ({ say, client }) => {
        await say(letter()); ${MARKUP}
        await client.chat.postMessage({ channel: 'desk', text: letter() }); ${MARKUP}
        await say({ blocks: [{ type: 'section', text: { type: 'plain_text', text: letter() } }] });
      });
      app.command('/read', ({ respond }) => respond({ text: letter() })); ${MARKUP}`,
    'BullMQ: named jobs': `
      import { Queue, Worker } from 'bullmq';
      const queue = new Queue('outbox');
      export const ask = agentTool(({ to }) => queue.add('notify', { to }));
      export const nightly = () => queue.add('digest', { to: 'desk@example.com' });
      new Worker('outbox', async (job) => {
        if (job.name === 'notify') await mail(job.data.to); ${RECIPIENT}
      });
      new Worker('other', (job) => mail(job.data.to));`,
    'Bull, and BullMQ in NestJS': `
      import Bull from 'bull';
      import { InjectQueue, Processor, WorkerHost } from '@nestjs/bullmq';
      import type { Job, Queue } from 'bullmq';
      const old = new Bull('old');
      export const ask = agentTool(({ to }) => old.add('notify', { to }));
      old.process('notify', (job) => mail(job.data.to)); ${RECIPIENT}
      export class Desk {
        constructor(@InjectQueue('outbox') private readonly outbox: Queue) {}
        tool = agentTool(({ to }) => this.outbox.add('notify', { to }));
      }
      @Processor('outbox')
      export class Sender extends WorkerHost {
        async process(job: Job) {
          await mail(job.data.to); ${RECIPIENT}
        }
      }`,
    'Inngest: steps': `
      import { Inngest } from 'inngest';
      const inngest = new Inngest({ id: 'desk' });
      export const ask = agentTool(({ to }) => inngest.send([{ name: 'desk/asked', data: { to } }]));
      const sender = inngest.createFunction({ id: 'send' }, { event: 'desk/send' }, ({ event }) => mail(event.data.to)); ${RECIPIENT}
      inngest.createFunction({ id: 'relay', triggers: [{ event: 'desk/asked' }] }, async ({ event, step }) => {
        const to = await step.run('pick', () => event.data.to);
        await step.invoke('send', { function: sender, data: { to } });
      });
      inngest.createFunction({ id: 'other' }, { event: 'desk/other' }, ({ event }) => mail(event.data.to));`,
    'markup in responses': `
      import express from 'express';
      import { NextResponse } from 'next/server';
      const router = require('express').Router();
      router.route('/').get((request, response) => response.status(200).send(\`<p>\${letter()}</p>\`)); ${MARKUP}
      router.get('/text', (request, response) => response.type('text').send(letter()));
      router.get('/object', (request, response) => response.send({ letter: letter() }));
      export const typed = (response: express.Response) => response.send(letter()); ${MARKUP}
      export const handler: express.RequestHandler = (request, response) => response.send(letter()); ${MARKUP}
      export const a = () => new Response(letter(), { headers: new Headers({ 'Content-Type': 'text/html' }) }); ${MARKUP}
      export const b = () => new NextResponse(letter(), { headers: { 'Content-type': 'text/html; charset=utf-8' } }); ${MARKUP}
      export const c = () => new NextResponse(letter(), { headers: { 'content-type': 'text/plain' } });`,
    'markup in plugins and templates': `
      import type { FastifyPluginAsync } from 'fastify';
      import plugin from 'fastify-plugin';
      import { html, raw } from 'hono/html';
      export const routes: FastifyPluginAsync = async (app) => {
        app.get('/', (request, reply) => reply.type('text/html').send(letter())); ${MARKUP}
        app.get('/plain', async () => letter());
      };
      export default plugin(async (app) => app.get('/', (_, reply) => reply.header('content-type', 'text/html').send(letter()))); ${MARKUP}
      export const escaped = () => html\`<p>\${letter()}</p>\`;
      export const unescaped = () => html\`<p>\${raw(letter())}</p>\`; ${MARKUP}`,
    'encoders and other renderers': `
      import createPurifier from 'dompurify';
      import _ from 'lodash';
      import { marked } from 'marked';
      import { Remarkable } from 'remarkable';
      import snarkdown from 'snarkdown';
      import Handlebars from 'handlebars';
      import $ from 'jquery';
      export function show(box) {
        box.innerHTML = createPurifier(window).sanitize(letter());
        box.innerHTML = _.escape(letter());
        box.innerHTML = Handlebars.escapeExpression(letter());
        marked.parse(_.escape(letter())); ${MARKUP}
        new Remarkable().render(letter()); ${MARKUP}
        snarkdown(letter()); ${MARKUP}
        require('markdown-it')().render(letter()); ${MARKUP}
        $('#box').html(letter()); ${MARKUP}
        $('#box').text(letter());
      }`,
    readers: `
      import pdf from 'pdf-parse/lib/pdf-parse.js';
      import * as pdfjs from 'pdfjs-dist/legacy/build/pdf.mjs';
      import { MailParser } from 'mailparser';
      import { Client } from '@microsoft/microsoft-graph-client';
      import { TavilyClient } from 'tavily';
      import { YoutubeTranscript } from 'youtube-transcript';
      import Parser from 'rss-parser';
      import PDFParser from 'pdf2json';
      export async function show(box, file, id) {
        box.innerHTML = (await pdf(file)).text; ${MARKUP}
        box.innerHTML = (await (await import('pdf-parse')).default(file)).text; ${MARKUP}
        const page = await (await pdfjs.getDocument(file).promise).getPage(1);
        box.innerHTML = (await page.getTextContent()).items.map((item) => item.str).join(' '); ${MARKUP}
        new MailParser().on('data', (part) => { box.innerHTML = part.text; }); ${MARKUP}
        box.innerHTML = (await Client.init({}).api(\`/users/\${id}/mailFolders/inbox/messages\`).top(5).get()).value[0].subject; ${MARKUP}
        box.innerHTML = (await new TavilyClient().search('news')).results[0].content; ${MARKUP}
        box.innerHTML = (await YoutubeTranscript.fetchTranscript(id))[0].text; ${MARKUP}
        box.innerHTML = (await new Parser().parseURL(id)).items[0].content; ${MARKUP}
        box.innerHTML = new PDFParser().getRawTextContent(); ${MARKUP}
        box.innerHTML = (await pdf(file)).numpages;
      }`,
  }),
)('%s', (_name, code) => expectCase(code));
