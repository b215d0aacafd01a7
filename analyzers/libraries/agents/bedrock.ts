import type { Library, ModelRole, Selector } from '../library.js';
import { reply, toolCall } from './responses.js';

const block = reply({ toolUse: toolCall('input') });
const response = reply({
  output: { message: reply({ content: [block] }) },
  stream: [reply({ contentBlockStart: { start: block }, contentBlockDelta: { delta: block } })],
});

/** `input` is where the request is: in a command, or given straight to a method. */
function converse(input: Selector): ModelRole {
  return {
    is: 'model',
    // The body of InvokeModel is in the format of whichever model it names.
    context: [`${input}.{system,messages,promptVariables,body}`],
    tools: [`${input}.toolConfig.tools`, `${input}.body.tools`],
    plainTool: {
      handler: [],
      params: [],
      name: ['0.toolSpec.name'],
      schema: ['0.toolSpec.inputSchema.json'],
      description: ['0.toolSpec.description'],
    },
    schema: [`${input}.outputConfig.textFormat`],
    result: response,
  };
}

export default {
  name: 'Amazon Bedrock',
  packages: ['@aws-sdk/client-bedrock-runtime'],
  aliases: {
    $command: [
      '{ConverseCommand,ConverseStreamCommand}()',
      '{InvokeModelCommand,InvokeModelWithResponseStreamCommand}()',
    ],
  },
  members: {
    '{BedrockRuntimeClient,BedrockRuntime}().send()': converse('0.().0'),
    'BedrockRuntime().{converse,converseStream,invokeModel}()': converse('0'),
  },
} satisfies Library;
