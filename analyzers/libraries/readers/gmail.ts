import type { Library } from '../library.js';
import { mailText } from './documents.js';

export default {
  name: 'Gmail',
  packages: ['googleapis', '@googleapis/gmail'],
  aliases: { $gmail: ['google.gmail()', 'gmail()', 'gmail_v1.Gmail()'] },
  members: {
    // Listing messages gives only their ids; listing threads also gives snippets.
    '$gmail.users.messages.get()': mailText(),
    '$gmail.users.messages.attachments.get()': mailText(),
    '$gmail.users.threads.{get,list}()': mailText(),
    '$gmail.users.{messages,drafts}.send()': {
      is: 'action',
      what: 'sends mail',
      encodedMessage: ['0.{requestBody,resource}.raw'],
    },
    '$gmail.users.{messages,threads}.{modify,batchModify,trash,delete,batchDelete}()': {
      is: 'action',
      what: 'changes a mailbox',
    },
    '$gmail.users.settings.{filters,forwardingAddresses}.create()': {
      is: 'action',
      what: 'changes how mail is routed',
      recipient: ['0.requestBody.forwardingEmail', '0.requestBody.action.forward'],
    },
    '$gmail.users.drafts.{create,update}()': { is: 'value', result: '$plain' },
  },
} satisfies Library;
