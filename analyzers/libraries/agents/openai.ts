import type { Library, ModelRole, Selector } from '../library.js';
import { gives, MEASURE, under } from '../common-roles.js';
import { requestTo } from '../recognisers.js';
import { chatCompletion, completion, functionTool } from './chat-completions.js';
import { method, reply, toolCall } from './responses.js';

const item = {
  ...toolCall('arguments', 'parsed_arguments', 'input', 'action'),
  content: [reply({ parsed: '$output' })],
};
const whole = reply({ output: [item], output_parsed: '$output' });
const response = {
  ...whole,
  '[]': { ...toolCall('arguments'), item, response: whole },
  finalResponse: method(whole),
};

export const responsesCall = responsesCallAt('0');

/** `request` is where the parameters are given. */
function responsesCallAt(request: Selector): ModelRole {
  return {
    is: 'model',
    context: under([request], '{instructions,input}', 'prompt.variables'),
    tools: [
      ...under([request], 'tools', 'input.*.tools'),
      'this.ResponsesToolRunner().0.{functions,browser,computer}',
    ],
    toolsOff: [{ at: `${request}.tool_choice`, equals: ['none'] }],
    plainTool: functionTool,
    readingTools: [
      { at: '0.type', contains: ['web_search', 'file_search', 'image_generation'] },
      { at: '0.require_approval', equals: ['always'] },
    ],
    schema: [`${request}.text.format`],
    result: response,
  };
}

const assistantRun: ModelRole = {
  is: 'model',
  context: ['*.{instructions,additional_instructions,additional_messages,thread,tool_outputs}'],
  // The assistant's tools are stored by OpenAI.
  defaultTools: { name: "the assistant's tools", unless: [{ at: '*.tools', isEmpty: true }] },
  result: reply({
    required_action: reply({
      submit_tool_outputs: { tool_calls: [reply({ function: toolCall('arguments') })] },
    }),
  }),
};

const asksForResponse = requestTo('responses', ['create', 'parse', 'stream'], ['model', 'input']);

export default {
  name: 'OpenAI',
  packages: ['openai', '@azure/openai', '@openai/openai'],
  aliases: {
    $client: ['()', '{OpenAI,AzureOpenAI}()', '$client.withOptions()', '$client.beta'],
    $schema: ['{zodResponseFormat,zodTextFormat,standardResponseFormat,standardTextFormat}()'],
  },
  members: {
    '$client.chat.completions.{create,parse,stream,runTools}()': chatCompletion,
    '$client.completions.create()': chatCompletion,
    '$client.responses.{create,parse,stream}()': responsesCall,
    'ResponsesToolRunner().run()': responsesCallAt('1'),
    'runnerFunction()': gives('=0'),
    '$client.threads.runs.{create,createAndPoll,stream,retrieve,poll}()': assistantRun,
    '$client.threads.runs.{submitToolOutputs,submitToolOutputsAndPoll}()': assistantRun,
    '$client.threads.{createAndRun,createAndRunPoll,createAndRunStream}()': assistantRun,
    // A thread's messages are read by each later run.
    '$client.threads.messages.create()': { ...assistantRun, context: ['1.content'] },
    'OpenAIApi().createChatCompletion()': {
      ...chatCompletion,
      result: reply({ data: completion }),
    },
    '$client.decisions.create()': {
      is: 'model',
      context: ['0'],
      result: reply({ answers: '$output' }),
    },
    '$client.{embeddings,moderations}.create()': MEASURE,
    '{zodFunction,zodResponsesFunction,standardFunction,standardResponsesFunction}()': {
      is: 'tool',
      ...functionTool,
    },
  },
  mentions: /\bchat\s*\.completions\b|\bresponses\s*\.(?:create|parse|stream)\(/,
  recognise: (call) =>
    call.names.at(-2) === 'completions' && call.names.at(-3) === 'chat'
      ? `$client.${call.names.slice(-3).join('.')}`
      : asksForResponse(call),
} satisfies Library;
