import type { Library, RequestRole } from '../library.js';
import { makesResponse } from '../web/requests.js';
import { SCHEMA_LIBRARIES, schemaConverters } from './validation.js';

const fetchCall: RequestRole = {
  is: 'request',
  url: ['0'],
  method: ['1.method'],
  defaultMethod: 'GET',
  body: ['1.body'],
  headers: ['1.headers'],
};

const web: Library = {
  name: 'Web platform',
  packages: ['globalThis'],
  members: {
    'fetch()': fetchCall,
    'console.*()': { is: 'sink', kind: 'log', from: ['*'] },
    'Response.json()': { is: 'sink', kind: 'api', from: ['0'] },
    'Response()': makesResponse,
    'Headers()': { is: 'value', when: { at: '0' }, result: '=0' },
    'document.{write,writeln}()': { is: 'sink', kind: 'html', from: ['*'] },
    'navigator.clipboard.writeText()': { is: 'sink', kind: 'screen', from: ['0'] },
    'crypto.{randomUUID,getRandomValues}()': { is: 'value', result: '$fresh' },
    'crypto.subtle.{digest,sign,verify}()': { is: 'measure' },
    'Bun.write()': { is: 'sink', kind: 'file', from: ['1'] },
    'Deno.{writeTextFile,writeFile}()': { is: 'sink', kind: 'file', from: ['1'] },
  },
};

const nodeCrypto: Library = {
  name: 'node:crypto',
  packages: ['crypto'],
  aliases: { $hash: ['{createHash,createHmac}()', '$hash.update()'] },
  members: {
    '{randomUUID,randomBytes,randomInt}()': { is: 'value', result: '$fresh' },
    '$hash.digest()': { is: 'measure' },
    'hash()': { is: 'measure' },
  },
};

/** The arguments of `emit` that follow the event's name. */
const EMITTED = [1, 2, 3, 4].map((position) => `$payload.${String(position)}`);

const events: Library = {
  name: 'node:events',
  packages: ['events', 'eventemitter3', 'mitt'],
  aliases: { $emitter: ['()', 'EventEmitter()'] },
  members: {
    '$emitter.emit()': { is: 'publish', channel: ['0'], payload: ['@arguments'] },
    '$emitter.{on,once,addListener,prependListener}()': {
      is: 'subscribe',
      channel: ['0'],
      callback: { at: '1', params: EMITTED },
      result: '=this',
    },
    'once()': { is: 'subscribe', channel: ['1'], result: EMITTED },
  },
};

const streams: Library = {
  name: 'node:stream',
  packages: ['stream', 'readable-stream'],
  aliases: { $pipe: ['{PassThrough,Transform,Duplex,Readable}()'] },
  members: {
    '$pipe.{write,end,push}()': { is: 'publish', channel: ['this'], payload: ['0'] },
    '$pipe.{on,once}()': {
      is: 'subscribe',
      channel: ['this'],
      callback: { at: '1', params: ['$payload'] },
      result: '=this',
    },
  },
};

const asyncHooks: Library = {
  name: 'node:async_hooks',
  packages: ['async_hooks'],
  aliases: { $storage: ['AsyncLocalStorage()'] },
  members: {
    '$storage.run()': [
      { is: 'publish', channel: ['origin'], payload: ['0'], byReference: true },
      { is: 'callback', at: '1', params: ['=2', '=3', '=4'], result: '$returned' },
    ],
    '$storage.enterWith()': {
      is: 'publish',
      channel: ['origin'],
      payload: ['0'],
      byReference: true,
    },
    '$storage.getStore()': { is: 'subscribe', channel: ['origin'], result: '$payload' },
  },
};

export const platform: Library[] = [
  web,
  nodeCrypto,
  events,
  streams,
  asyncHooks,
  ...SCHEMA_LIBRARIES,
  schemaConverters,
];
