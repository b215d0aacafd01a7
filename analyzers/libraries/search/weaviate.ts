import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

export default {
  name: 'Weaviate',
  packages: ['weaviate-client'],
  aliases: {
    $client: ['{connectToLocal,connectToWeaviateCloud,connectToCustom,WeaviateClient}()'],
    $collection: ['$client.collections.{get,use,create}()', '$collection.withTenant()'],
  },
  members: { '$collection.data.{insert,insertMany,update,replace}()': sink('index', '0') },
} satisfies Library;
