import type { Library, Selector, SubscribeRole } from '../library.js';
import { runtime } from './langchain.js';

/**
 * A graph's nodes share its state, so the graph is a channel that each reads and writes. So is a
 * state that the project defines, which a graph shares with its subgraphs.
 */
const channel = ['origin', 'this.StateGraph().0[$state]'];

function node(at: Selector, republishes = '0'): SubscribeRole {
  return {
    is: 'subscribe',
    channel,
    callback: { at, params: ['$payload', runtime] },
    republishes: [republishes],
  };
}

export default {
  name: 'LangGraph',
  packages: ['@langchain/langgraph'],
  aliases: {
    $graph: [
      '{StateGraph,MessageGraph}()',
      '$graph.{addNode,addEdge,addConditionalEdges,addSequence,setEntryPoint,setFinishPoint}()',
    ],
    $state: ['Annotation.Root()', 'StateSchema()'],
    $send: ['Send()'],
    $compiled: ['$graph.compile()', '$compiled.withConfig()'],
  },
  members: {
    '$graph.addNode()': [node('1'), node('0.*'), node('0.*.1')],
    '$graph.addSequence()': [node('0.*'), node('0.*.1')],
    '$graph.addConditionalEdges()': node('1', '0[].Send().1'),
    '$compiled.{invoke,stream}()': [
      { is: 'publish', channel, payload: ['0'] },
      { is: 'subscribe', channel, result: '$payload' },
    ],
    'Command()': { is: 'value', result: '=0.update' },
    'interrupt()': { is: 'gate', result: '$input' },
    'task()': { is: 'value', result: '=1' },
    'entrypoint()': { is: 'value', result: { invoke: '=1', stream: '=1' } },
  },
} satisfies Library;
