import type { Library } from '../library.js';
import { MEASURE } from '../common-roles.js';
import { chatCompletion } from './chat-completions.js';

export default {
  name: 'Mistral',
  packages: ['@mistralai/mistralai'],
  aliases: { $client: ['Mistral()'] },
  members: {
    '$client.{chat,agents}.{complete,stream,parse,parseStream}()': chatCompletion,
    '$client.ocr.process()': {
      is: 'source',
      what: 'the text of a scanned document',
      except: ['model', 'usageInfo', 'index', 'dimensions'],
    },
    '$client.embeddings.create()': MEASURE,
    '$client.classifiers.{moderate,moderateChat}()': MEASURE,
  },
} satisfies Library;
