import type { Library, ModelRole, Role, Selector, Template, Test, ToolRole } from '../library.js';
import { gives, MEASURE, sink, under } from '../common-roles.js';
import { reply, toolCall } from './responses.js';

const call = toolCall('input', 'args');
const streamPart = { ...call, object: '$output' };
const step = {
  content: [call],
  toolCalls: [call],
  staticToolCalls: [call],
  dynamicToolCalls: [call],
  toolResults: [call],
};

export const generation = reply({
  ...step,
  steps: [reply(step)],
  object: '$output',
  output: '$output',
  experimental_output: '$output',
  fullStream: [streamPart],
  partialObjectStream: ['$output'],
  partialOutputStream: ['$output'],
  experimental_partialOutputStream: ['$output'],
  elementStream: '$output',
});

const toolOptions: Template = {
  context: '$session',
  experimental_context: '$session',
  messages: '$input',
  '*': '$plain',
};

export const plainTool: Omit<ToolRole, 'is'> = {
  handler: ['0.{execute,generate}'],
  params: ['$arguments', toolOptions],
  schema: ['0.{inputSchema,parameters}'],
  description: ['0.description'],
  approval: ['0.needsApproval'],
  converter: ['0.{toModelOutput,experimental_toToolResultContent}'],
};

/** A call whose options are spread over `settings`: its own, and perhaps those of its agent. */
function textCall(main: Selector, ...others: Selector[]): ModelRole {
  const settings = [main, ...others];
  const preparers = under(settings, '{prepareStep,experimental_prepareStep,prepareCall}');
  const options = [...settings, ...under(preparers, '@returned')];
  return {
    is: 'model',
    context: under(options, '{system,instructions,prompt,messages,uiMessages}'),
    tools: under(settings, 'tools'),
    // Before version 5, a tool that the model calls anyway is still run.
    toolsOff: settings.flatMap((at) => [
      { at: `${at}.toolChoice`, equals: ['none'], sinceMajor: 5 },
      { at: `${at}.{activeTools,experimental_activeTools}`, isEmpty: true, sinceMajor: 5 },
    ]),
    toolsBackOn: preparers,
    onlyTools: { at: `${main}.{activeTools,experimental_activeTools}`, sinceMajor: 5 },
    approvesAll: under(
      settings,
      'toolApproval',
      'toolApproval.@returned',
      'toolApproval.@returned.type',
    ).map((at) => ({ at, equals: ['user-approval'] })),
    approvesByName: { at: `${main}.toolApproval`, equals: ['user-approval'] },
    plainTool,
    schema: under(settings, '{output,experimental_output}'),
    callbacks: [
      { at: '0.{onFinish,onEnd,onStepFinish,onStepEnd}', params: [generation] },
      { at: '0.onChunk', params: [{ chunk: streamPart }] },
    ],
    result: generation,
  };
}

const objectCall: ModelRole = {
  is: 'model',
  context: ['0.{system,instructions,prompt,messages}'],
  schema: ['0.schema'],
  callbacks: [{ at: '0.onFinish', params: [generation] }],
  result: generation,
};
const wantsList: Test = { at: '0.output', equals: ['array'] };
const wantsChoice: Test = { at: '0.output', equals: ['enum'] };

/** A stream to the browser, which the program writes to. */
function streams(writer: Template): Role[] {
  return [
    { is: 'callback', at: '0.execute', params: [writer] },
    { is: 'callback', at: '0.{onFinish,onEnd,onStepFinish,onError}', params: ['$input'] },
  ];
}

export default {
  name: 'Vercel AI SDK',
  packages: ['ai', '@ai-sdk/provider-utils'],
  aliases: {
    $agent: ['{ToolLoopAgent,Experimental_Agent}()'],
    $writer: ['{UIMessageStreamWriter,DataStreamWriter}()'],
    $schema: ['Output.*()', '{jsonSchema,zodSchema,valibotSchema}()'],
  },
  members: {
    '{generateText,streamText,experimental_streamTextLowMemory,streamUI}()': textCall('0'),
    '$agent.{generate,stream,respond}()': textCall('this.().0', '0'),
    '{createAgentUIStream,createAgentUIStreamResponse,pipeAgentUIStreamToResponse}()': textCall(
      '0.agent.().0',
      '0',
    ),
    '{generateObject,streamObject}()': [
      {
        ...objectCall,
        when: wantsList,
        result: { ...generation, object: ['$output'], elementStream: ['$output'] },
      },
      { ...objectCall, when: wantsChoice, schema: ['0'] },
      objectCall,
    ],
    '{experimental_extract,experimental_decide}()': {
      is: 'model',
      context: ['0.state'],
      result: reply({ answers: '$output' }),
    },
    '{tool,dynamicTool}()': { is: 'tool', ...plainTool },
    'createUIMessageStream()': streams({ writer: '@$writer' }),
    '{createDataStream,createDataStreamResponse}()': streams('@$writer'),
    '$writer.{write,writeData,writeMessageAnnotation}()': sink('api', '0'),
    '{embed,embedMany,cosineSimilarity}()': MEASURE,
    '{generateId,createIdGenerator}()': gives('$fresh'),
    '{convertToModelMessages,convertToCoreMessages}()': gives('=0'),
  },
} satisfies Library;
