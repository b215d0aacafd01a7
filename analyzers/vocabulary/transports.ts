import { nameTest } from './words.js';

/** What serves tools to the one process that started the server. */
export const namesLocalTransport = nameTest(/^stdio server transport$|^serve stdio$/);

/** What serves them to anybody who connects. */
export const namesNetworkTransport = nameTest(
  /\b(?:http|sse|socket) (?:server )?transport$|\bmcp (?:handler|agent)$/,
);
