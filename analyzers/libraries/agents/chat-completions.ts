import type { ModelRole, Template, ToolRole } from '../library.js';
import { method, reply, toolCall } from './responses.js';

/** The chat format that OpenAI defined and that many other providers copy. */

const functionCall = toolCall('arguments', 'parsed_arguments');
export const toolCalls: Template = [{ ...functionCall, function: functionCall }];

export const chatMessage = reply({
  parsed: '$output',
  tool_calls: toolCalls,
  toolCalls,
  function_call: functionCall,
});

const choices = reply({ choices: [reply({ message: chatMessage, delta: chatMessage })] });

/** A response, or a stream of its chunks. */
export const completion = {
  ...choices,
  '[]': { ...choices, data: choices },
  finalChatCompletion: method(choices),
  finalMessage: method(chatMessage),
  finalFunctionToolCall: method(functionCall),
  withResponse: method(reply({ data: choices })),
};

export const functionTool: Omit<ToolRole, 'is'> = {
  handler: ['0.function.function', '0.{function,execute}'],
  params: ['$arguments', '$input', '$session'],
  name: ['0.{function,tool}.name', '0.name'],
  schema: ['0.{function,tool}.parameters', '0.parameters'],
  description: ['0.{function,tool}.description', '0.description'],
};

export const chatCompletion: ModelRole = {
  is: 'model',
  context: ['0.{messages,prompt}'],
  tools: ['0.{tools,functions}'],
  webSearch: ['0.web_search_options'],
  toolsOff: [{ at: '0.{tool_choice,toolChoice,function_call}', equals: ['none'] }],
  plainTool: functionTool,
  schema: ['0.{response_format,responseFormat}'],
  result: completion,
};
