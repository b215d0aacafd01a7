import type { Library, Selector, ToolRole } from '../library.js';
import { reply, toolCall } from './responses.js';

const message = reply({ options: { toolCall: [toolCall('input')] } });
const answer = reply({ message, toolCalls: [toolCall('input')], object: '$output' });

function toolAt(handler: Selector, settings: Selector): ToolRole {
  return {
    is: 'tool',
    handler: [handler, '0.execute'],
    params: ['$arguments', '$session'],
    name: [`${settings}.name`],
    schema: [`${settings}.parameters`],
    description: [`${settings}.description`],
  };
}

const AGENTS = ['this.().0', 'this.().0.agents.*.().0'];

export default {
  name: 'LlamaIndex',
  packages: ['llamaindex', '@llamaindex/*'],
  aliases: {
    $llm: [
      '{OpenAI,Anthropic,Gemini,Groq,Ollama,MistralAI}()',
      '{openai,anthropic,gemini,groq,ollama,mistral}()',
      'Settings.llm',
    ],
    $agent: ['{agent,multiAgent,OpenAIAgent,AnthropicAgent,ReActAgent,LLMAgent}()'],
    $reader: ['{SimpleDirectoryReader,PDFReader,DocxReader,HTMLReader,LlamaParseReader}()'],
  },
  members: {
    '$llm.{chat,complete,exec}()': {
      is: 'model',
      context: ['0.{messages,prompt}'],
      tools: ['0.tools'],
      schema: ['0.responseFormat'],
      result: { ...answer, '[]': answer },
    },
    '$agent.{run,runStream,chat}()': {
      is: 'model',
      context: ['0', '1.chatHistory', ...AGENTS.map((agent) => `${agent}.systemPrompt`)],
      tools: AGENTS.map((agent) => `${agent}.tools`),
      schema: ['1.responseFormat'],
      result: reply({ data: answer }),
    },
    'tool()': toolAt('0', '-1'),
    'FunctionTool()': toolAt('0', '-1'),
    'FunctionTool.from()': toolAt('0', '-1'),
    '$reader.{loadData,loadDataAsContent}()': {
      is: 'source',
      what: 'the text of a document',
      except: ['id_'],
    },
  },
} satisfies Library;
