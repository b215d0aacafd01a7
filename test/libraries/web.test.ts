import { web } from '../../analyzers/libraries/web/index.js';
import { describeModels } from './library-cases.js';

const MARKUP = '// expect: no-untrusted-markup';
const API = '// sink: reviews.body api';

describeModels(web, {
  'Hono: variables': `
    import { Hono } from 'hono';
    const app = new Hono();
    app.use(async (c) => {
      c.set('letter', letter());
      c.set('title', 'Letter');
    });
    app.get('/a', (c) => c.html(c.get('letter'))); // expect: no-untrusted-markup
    app.get('/b', (c) => c.html(c.var.letter)); // expect: no-untrusted-markup
    app.get('/c', (c) => c.html(c.var.title));`,
  'tRPC: a caller on the server': `
    import { initTRPC } from '@trpc/server';
    const t = initTRPC.create();
    const router = t.router({
      post: t.procedure.query(() => letter()),
      title: t.procedure.query(() => 'Letter'),
    });
    export async function show(box) {
      const api = t.createCallerFactory(router)({});
      box.innerHTML = await api.post(); // expect: no-untrusted-markup
      box.innerHTML = await api.title();
    }`,
  oRPC: `
    import { os } from '@orpc/server';
    export const list = os.input(z.any()).handler(() => review()); ${API}`,
  'Socket.IO': `
    import { Server } from 'socket.io';
    new Server().on('connection', async (socket) => {
      socket.to('staff').emit('review', await review()); ${API}
    });`,
  'Firebase callable functions': `
    import { onCall } from 'firebase-functions/v2/https';
    export const list = onCall({}, () => review()); ${API}`,
  'NestJS: GraphQL': `
    import { Query, Resolver } from '@nestjs/graphql';
    @Resolver()
    export class Reviews {
      @Query()
      latest() { return review(); } ${API}
    }`,
  'Express: responses': `
    import express, { type Response } from 'express';
    const app = express();
    app.get('/page', (req, res) => res.status(200).send(letter())); ${MARKUP}
    app.get('/text', (req, res) => res.type('text/plain').send(letter()));
    app.get('/echo', (req, res) => res.send(req.body.text));
    app.get('/json', async (req, res) => res.json(await review())); ${API}
    export function page(res: Response) {
      res.send(letter()); ${MARKUP}
    }
    export function download(res: Response) {
      res.setHeader('Content-Type', 'text/csv');
      res.send(letter());
    }`,
  'Express: uploads': `
    import { generateText } from 'ai';
    import { Router } from 'express';
    import { erase } from 'house-tools';
    Router().post('/', async (req) => {
      const content = [{ type: 'file', data: req.file.buffer }];
      await generateText({ messages: [{ role: 'user', content }], tools: { erase } }); // expect: no-untrusted-model-context
      await generateText({ prompt: req.body.question, tools: { erase } });
    });`,
  Fastify: `
    import Fastify from 'fastify';
    Fastify().register(async (app) => {
      app.get('/page', (request, reply) => reply.type('text/html').send(letter())); ${MARKUP}
      app.get('/text', (request, reply) => reply.send(letter()));
      app.get('/json', () => review()); ${API}
    });`,
  Hono: `
    import { Hono } from 'hono';
    import { html } from 'hono/html';
    const app = new Hono();
    app.get('/page', (c) => c.html(letter())); ${MARKUP}
    app.get('/escaped', (c) => c.html(html\`<p>\${letter()}</p>\`));
    app.get('/text', (c) => c.text(letter()));`,
  'Elysia, h3, SvelteKit and TanStack Start': `
    import { json } from '@sveltejs/kit';
    import { createServerFn } from '@tanstack/react-start';
    import { Elysia } from 'elysia';
    import { defineEventHandler } from 'h3';
    export const app = new Elysia().get('/', () => review()); ${API}
    export const route = defineEventHandler(() => review()); ${API}
    export const GET = async () => json(await review()); ${API}
    export const load = createServerFn().handler(() => review()); ${API}`,
  'tRPC: a client in the context': `
    import { initTRPC } from '@trpc/server';
    const { procedure } = initTRPC.context().create();
    export const all = procedure.query(({ ctx }) => ctx.db.query('SELECT body FROM reviews')); ${API}`,
  Koa: `
    import Koa from 'koa';
    new Koa().use((ctx) => {
      ctx.body = '<p>' + letter() + '</p>'; ${MARKUP}
      ctx.body = { text: letter() };
    });`,
  'Next.js: responses': `
    import type { NextApiResponse } from 'next';
    import { NextResponse } from 'next/server';
    export const GET = async () => NextResponse.json(await review()); ${API}
    export const POST = () => new NextResponse(letter(), { headers: { 'content-type': 'text/html' } }); ${MARKUP}
    export const PUT = () => new NextResponse(letter());
    export default (req, res: NextApiResponse) => res.status(200).send(letter()); ${MARKUP}`,
  'Next.js: exits': `
    import { notFound } from 'next/navigation';
    export const cancel = (session) => agentTool(async ({ id }) => {
      const { rows } = await pool.query('SELECT id, user_id FROM bookings WHERE id = $1', [id]);
      if (rows[0].user_id !== session.userId) notFound();
      await pool.query('DELETE FROM bookings WHERE id = $1', [id]);
    });`,
  'next-safe-action': `
    import { createSafeActionClient } from 'next-safe-action';
    const client = createSafeActionClient().use(({ next }) => next());
    export const load = client.inputSchema(z.object({})).action(() => review()); ${API}
    export const invite = client.action(({ parsedInput }) => mail(parsedInput.to));`,
  tRPC: `
    import { initTRPC } from '@trpc/server';
    const { procedure } = initTRPC.context().create();
    export const load = procedure.input(z.object({})).query(() => review()); ${API}
    export const invite = procedure.mutation(({ input }) => mail(input.to));`,
  NestJS: `
    import { Controller, Get } from '@nestjs/common';
    @Controller()
    export class Reviews {
      @Get()
      async latest() {
        return review(); ${API}
      }
    }`,
  'React Router and Remix': `
    import { data, type LoaderFunctionArgs } from 'react-router';
    export const loader = async () => data(await review()); ${API}
    export const action = ({ params }: LoaderFunctionArgs) => mail(params.to);`,
  'Node.js HTTP server': `
    import { createServer } from 'node:http';
    createServer((req, res) => res.end(letter())); ${MARKUP}
    createServer((req, res) => {
      res.writeHead(200, { 'Content-Type': 'application/json' });
      res.end(JSON.stringify(letter()));
    });`,
  'Express: a streamed response': `
    import express, { type Response } from 'express';
    const app = express();
    export const push = (client: Response) => client.write('data: ' + letter() + '\\n\\n');
    app.get('/tokens', (req, res) => res.write(letter()));
    app.get('/tagged', (req, res) => res.write('<p>' + letter())); ${MARKUP}
    app.get('/page', (req, res) => {
      res.setHeader('Content-Type', 'text/html');
      res.write(letter()); ${MARKUP}
    });`,
  'React: contexts': `
    import { createContext, useContext } from 'react';
    const Letters = createContext(null);
    const Titles = createContext('');
    const Body = () => <p dangerouslySetInnerHTML={{ __html: useContext(Letters).body }} />; ${MARKUP}
    const Title = () => <p dangerouslySetInnerHTML={{ __html: useContext(Titles) }} />;
    export const Page = () => (
      <Letters.Provider value={{ body: letter() }}>
        <Titles value="Letter"><Title /><Body /></Titles>
      </Letters.Provider>
    );`,
  'React: wrappers': `
    import { memo, useMemo } from 'react';
    const Raw = memo(({ html }) => <p dangerouslySetInnerHTML={{ __html: html }} />);
    export function Page() {
      const parts = useMemo(() => ({ body: letter(), title: 'Letter' }), []);
      return [
        <Raw html={parts.body} />, ${MARKUP}
        <Raw html={parts.title} />,
      ];
    }`,
  'React: state': `
    import { useEffect, useState } from 'react';
    export function Page() {
      const [body, setBody] = useState('');
      const [title] = useState('');
      useEffect(() => setBody(letter()), []);
      return [
        <p dangerouslySetInnerHTML={{ __html: body }} />, ${MARKUP}
        <h1 dangerouslySetInnerHTML={{ __html: title }} />,
      ];
    }`,
});
