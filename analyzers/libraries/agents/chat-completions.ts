import type { ModelRole, Template, ToolRole } from '../library.js';
import { method, reply, textOrJson, toolCall } from './responses.js';

/** The chat format that OpenAI defined and that many other providers copy. */

const functionCall = toolCall('arguments', 'parsed_arguments');
export const toolCalls: Template = [{ ...functionCall, function: functionCall }];

export function chatMessage(content: Template): Template {
  return reply({
    content,
    parsed: '$output',
    tool_calls: toolCalls,
    toolCalls,
    function_call: functionCall,
  });
}

export function completion(content: Template): Record<string, Template> {
  const message = chatMessage(content);
  const whole = reply({ choices: [reply({ message, delta: message })] });
  return {
    ...whole,
    '[]': { ...whole, data: whole },
    finalChatCompletion: method(whole),
    finalMessage: method(message),
    finalFunctionToolCall: method(functionCall),
    withResponse: method(reply({ data: whole })),
  };
}

export const functionTool: Omit<ToolRole, 'is'> = {
  handler: ['0.function.function', '0.{function,execute}'],
  params: ['$arguments', '$input', '$session'],
  name: ['0.{function,tool}.name', '0.name'],
  schema: ['0.{function,tool}.parameters', '0.parameters'],
  description: ['0.{function,tool}.description', '0.description'],
};

export const chatCompletion: ModelRole[] = textOrJson(
  {
    is: 'model',
    context: ['0.{messages,prompt}'],
    tools: ['0.{tools,functions}'],
    toolsOff: [{ at: '0.{tool_choice,toolChoice,function_call}', equals: ['none'] }],
    plainTool: functionTool,
    schema: ['0.{response_format,responseFormat,response_model}'],
  },
  completion,
);
