import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

export default {
  name: 'Archive writers',
  packages: ['jszip', 'archiver', 'adm-zip'],
  aliases: { $archive: ['()', '$archive.folder()'] },
  members: {
    '$archive.{file,addFile}()': sink('file', '1'),
    '$archive.append()': sink('file', '0'),
  },
} satisfies Library;
