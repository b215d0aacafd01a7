import type { Library } from '../library.js';
import { MEASURE } from '../common-roles.js';

export default {
  name: 'Embedding clients',
  packages: ['cohere-ai', 'voyageai'],
  members: { '{CohereClient,CohereClientV2,VoyageAIClient}().embed()': MEASURE },
} satisfies Library;
