import type { Library } from '../library.js';
import express from './express.js';
import fastify from './fastify.js';
import firebaseFunctions from './firebase-functions.js';
import handlers from './handlers.js';
import hono from './hono.js';
import koa from './koa.js';
import nest from './nest.js';
import nextSafeAction from './next-safe-action.js';
import next from './next.js';
import nodeHttp from './node-http.js';
import orpc from './orpc.js';
import reactRouter from './react-router.js';
import react from './react.js';
import socketIo from './socket-io.js';
import trpc from './trpc.js';

export const web: Library[] = [
  express,
  fastify,
  firebaseFunctions,
  handlers,
  hono,
  koa,
  nest,
  nextSafeAction,
  next,
  nodeHttp,
  orpc,
  reactRouter,
  react,
  socketIo,
  trpc,
];
