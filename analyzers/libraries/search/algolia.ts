import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

export default {
  name: 'Algolia',
  packages: ['algoliasearch', '@algolia/client-search'],
  aliases: {
    $client: ['()', '{algoliasearch,searchClient,SearchClient,Algoliasearch}()'],
    $index: ['$client.initIndex()', 'SearchIndex()'],
  },
  members: {
    '$client.{saveObject,saveObjects,addOrUpdateObject,replaceAllObjects}()': sink(
      'index',
      '0.{body,objects}',
    ),
    '$client.{partialUpdateObject,partialUpdateObjects}()': sink(
      'index',
      '0.{attributesToUpdate,objects}',
    ),
    // Until version 5, writes go through an index.
    '$index.{saveObject,saveObjects,replaceAllObjects}()': sink('index', '0'),
    '$index.{partialUpdateObject,partialUpdateObjects}()': sink('index', '0'),
  },
} satisfies Library;
