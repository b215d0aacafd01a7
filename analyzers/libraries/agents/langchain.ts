import type { Library, ModelRole, Selector, Template, Test, ToolRole } from '../library.js';
import { gives, MEASURE, under } from '../common-roles.js';
import { methodOn } from '../recognisers.js';
import { functionTool, toolCalls } from './chat-completions.js';
import { reply, toolCall } from './responses.js';

const CHAT_MODELS = [
  ...['ChatOpenAI', 'AzureChatOpenAI', 'OpenAI', 'ChatAnthropic', 'ChatGoogleGenerativeAI'],
  ...['ChatGoogle', 'ChatVertexAI', 'ChatMistralAI', 'ChatGroq', 'ChatOllama', 'Ollama'],
  ...['ChatBedrockConverse', 'BedrockChat', 'ChatCohere', 'ChatDeepSeek', 'ChatXAI'],
  ...['ChatFireworks', 'ChatTogetherAI', 'ChatCerebras', 'ChatOpenRouter', 'BaseChatModel'],
  ...['ChatAlibabaTongyi', 'ChatZhipuAI', 'ChatMoonshot', 'ChatPerplexity', 'ChatWatsonx'],
  'initChatModel',
];

export const aiMessage = reply({
  tool_calls: [toolCall('args')],
  tool_call_chunks: [toolCall('args')],
  additional_kwargs: reply({ tool_calls: toolCalls, function_call: toolCall('arguments') }),
  response_metadata: '$plain',
});

/** The second parameter of tools and graph nodes. */
export const runtime: Template = {
  context: '$session',
  configurable: '$session',
  config: '$session',
  metadata: '$session',
  toolCall: toolCall('args'),
  state: '$input',
  '*': '$plain',
};

/** A chain holds its steps as the arguments of `pipe` or `RunnableSequence.from`. */
const STEPS = ['this', 'this.pipe().0', 'this.from().0.*', 'this.LLMChain().0.*'];
const PROMPTS = under(STEPS, 'fromMessages().0', 'fromTemplate().0', 'partial().0');
/** A step may also be a function, or a map of them, that supplies a prompt's variables. */
const VARIABLES = ['this.from().0.0.@returned', 'this.from().0.0.*.@returned'];

const invocation: ModelRole = {
  is: 'model',
  context: ['0', ...PROMPTS, ...VARIABLES],
  tools: [
    '1.{tools,functions}',
    ...under(STEPS, 'bindTools().0', 'bind().0.{tools,functions}', 'withConfig().0.tools'),
  ],
  toolsOff: ['1', 'this.bindTools().1'].map((at) => ({
    at: `${at}.tool_choice`,
    equals: ['none'],
  })),
  plainTool: functionTool,
  schema: under(STEPS, '{withStructuredOutput,fromZodSchema}().0'),
};

/** What a chain gives depends on its last step. `shape` makes a stream or batch out of that. */
function invocations(shape: (output: Template) => Template): ModelRole[] {
  const giving = (output: Template): ModelRole => ({ ...invocation, result: shape(output) });
  const withStep = (step: Selector, role: ModelRole): ModelRole[] =>
    under(STEPS, step).map((at) => ({ ...role, when: { at } }));
  return [
    ...withStep(
      'withStructuredOutput().1[includeRaw=true]',
      giving({ parsed: '$output', raw: aiMessage }),
    ),
    ...withStep('{withStructuredOutput,fromZodSchema}()', giving('$output')),
    ...withStep('JsonOutputParser()', { ...giving('$output'), schema: undefined }),
    ...withStep('StringOutputParser()', giving('$text')),
    giving(aiMessage),
  ];
}

const tool: ToolRole = {
  is: 'tool',
  handler: ['0'],
  params: ['$arguments', runtime],
  name: ['1.name'],
  schema: ['1.schema'],
  description: ['1.description'],
};

/** The second item of such a tool's result stays with the application. */
const hasArtifact: Test = { at: '1.responseFormat', equals: ['content_and_artifact'] };

export default {
  name: 'LangChain',
  packages: ['langchain', '@langchain/*'],
  aliases: {
    $runnable: [
      `{${CHAT_MODELS.join()}}()`,
      '$runnable.{bindTools,bind,withConfig,withRetry,withFallbacks,withStructuredOutput,pipe}()',
      '$prompt.pipe()',
      'RunnableSequence.from()',
      'LLMChain()',
    ],
    $parser: ['{StringOutputParser,JsonOutputParser}()', 'StructuredOutputParser.fromZodSchema()'],
    $prompt: [
      '{ChatPromptTemplate,PromptTemplate}.{fromMessages,fromTemplate}()',
      '{ChatPromptTemplate,PromptTemplate}()',
      '$prompt.partial()',
      'RunnablePassthrough.assign()',
      '$prompt.assign()',
    ],
  },
  members: {
    '$runnable.{invoke,call,predict}()': invocations((output) => output),
    '$runnable.{stream,streamEvents,batch}()': invocations((output) => [output]),
    '$runnable.getNumTokens()': MEASURE,
    'RunnableWithMessageHistory()': gives('=0.runnable'),
    '$parser.parse()': { ...gives('=0.@parsed'), unless: { at: 'this.StringOutputParser()' } },
    'tool()': [
      { ...tool, when: hasArtifact, shows: ['0.0'] },
      { ...tool, unless: hasArtifact },
    ],
    '{DynamicStructuredTool,DynamicTool}()': {
      is: 'tool',
      handler: ['0.func'],
      params: ['$arguments', '$plain', runtime],
      name: ['0.name'],
      schema: ['0.schema'],
      description: ['0.description'],
    },
    '{StructuredTool,Tool}.@extends()': {
      is: 'tool',
      handler: ['0._call'],
      params: ['$arguments', '$plain', runtime],
      name: ['0.name'],
      schema: ['0.schema'],
      description: ['0.description'],
    },
    '{RunnableConfig,LangGraphRunnableConfig,ToolRuntime,Runtime}()': gives(runtime),
    'getConfig()': gives(runtime),
    '{OpenAIEmbeddings,AzureOpenAIEmbeddings,Embeddings}().{embedQuery,embedDocuments}()': MEASURE,
  },
  mentions: /\.(?:bindTools|withStructuredOutput)\(/,
  recognise: methodOn(/./, '$runnable', ['bindTools', 'withStructuredOutput']),
} satisfies Library;
