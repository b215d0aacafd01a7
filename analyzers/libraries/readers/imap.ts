import type { Library } from '../library.js';
import { mailText } from './documents.js';

export default {
  name: 'IMAP clients',
  packages: ['imapflow', 'imap-simple'],
  members: {
    'ImapFlow().{fetch,fetchOne,fetchAll,download,downloadMany}()': mailText('modseq', 'emailId'),
    '{connect,ImapSimple}().{search,getPartData}()': mailText('seqno'),
  },
} satisfies Library;
