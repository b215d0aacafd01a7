import { nameTest } from './words.js';

/** What serves tools to the one process that started the server. */
export const namesLocalTransport = nameTest(/^stdio server transport$|^serve stdio$/);

/** What serves them to anybody who connects. */
export const namesNetworkTransport = nameTest(
  /\b(?:http|sse|socket) (?:server )?transport$|\bmcp (?:handler|agent)$/,
);

/** A module of an MCP library that holds such a transport. */
export const namesNetworkModule = nameTest(
  /\b(?:http|sse|websocket|express|hono|node)\b|\bmcp (?:handler|adapter)\b|^agents mcp$/,
  /\bclient\b/,
);

/** A package that listens for connections. */
export const namesWebServer = nameTest(
  /^(?:node )?(?:https?|http ?2|net)$|^(?:express|fastify|hono|koa|ws)\b/,
);

export const namesMcpPackage = nameTest(/\b(?:modelcontextprotocol|fastmcp|mcp)\b/);

/** The methods by which an MCP server is given a handler. */
export const namesRegistration = nameTest(
  /^(?:register |add )?(?:tool|resource|prompt)$|^set request handler$/,
);
