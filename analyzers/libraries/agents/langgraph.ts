import type { Library, Selector, SubscribeRole } from '../library.js';
import { runtime } from './langchain.js';

/** A graph's nodes share its state, so the graph is a channel that each reads and writes. */
const channel = ['this.{StateGraph,MessageGraph}().0'];

function node(at: Selector): SubscribeRole {
  return { is: 'subscribe', channel, callback: { at, params: ['$payload', runtime] } };
}

export default {
  name: 'LangGraph',
  packages: ['@langchain/langgraph'],
  aliases: {
    $graph: [
      '{StateGraph,MessageGraph}()',
      '$graph.{addNode,addEdge,addConditionalEdges,addSequence,setEntryPoint,setFinishPoint}()',
    ],
    $compiled: ['$graph.compile()', '$compiled.withConfig()'],
  },
  members: {
    '$graph.addNode()': { ...node('1'), republishes: true },
    '$graph.addSequence()': { ...node('0.**'), republishes: true },
    '$graph.addConditionalEdges()': node('1'),
    '$compiled.{invoke,stream}()': [
      { is: 'publish', channel, payload: ['0'] },
      { is: 'subscribe', channel, result: '$payload' },
    ],
    'Command()': { is: 'value', result: '=0.update' },
    'interrupt()': { is: 'gate', result: '$input' },
    'task()': { is: 'value', result: '=1' },
  },
} satisfies Library;
