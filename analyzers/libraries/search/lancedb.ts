import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

export default {
  name: 'LanceDB',
  packages: ['@lancedb/lancedb'],
  aliases: { $table: ['connect().{openTable,createTable,createEmptyTable}()', 'Table()'] },
  members: { 'connect().createTable()': sink('index', '1'), '$table.add()': sink('index', '0') },
} satisfies Library;
