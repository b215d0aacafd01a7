import type { Library, Test } from '../library.js';
import { sendsMail } from '../actions/mail.js';
import { under } from '../common-roles.js';
import { documentText, mailText } from './documents.js';

function endpointHas(...parts: string[]): Test {
  return { at: 'this.api().0', contains: parts };
}

const MESSAGE_FACTS = [
  ...['conversationId', 'parentFolderId', 'changeKey', 'isRead', 'isDraft', 'hasAttachments'],
  ...['receivedDateTime', 'sentDateTime', 'createdDateTime', 'lastModifiedDateTime'],
  ...['importance', 'categories', 'webLink', '@odata.nextLink', '@odata.count'],
];

const sending = sendsMail(under(['0', '0.message'], '{toRecipients,ccRecipients,bccRecipients}'), [
  '0.**[contentType=HTML].content',
  '0.**[contentType=html].content',
]);

export default {
  name: 'Microsoft Graph',
  packages: ['@microsoft/microsoft-graph-client'],
  aliases: {
    $client: ['Client()', 'Client.{init,initWithMiddleware}()'],
    $request: [
      '$client.api()',
      'GraphRequest()',
      '$request.{select,filter,search,expand,orderby,top,skip,skipToken,count,query}()',
      '$request.{header,headers,option,options,version,responseType,middlewareOptions}()',
    ],
  },
  members: {
    '$request.{get,getStream}()': [
      { ...mailText(...MESSAGE_FACTS), when: endpointHas('/messages') },
      { ...documentText('the content of a drive file'), when: endpointHas('/content') },
    ],
    '$request.post()': [
      ...sending.map((role) => ({ ...role, when: endpointHas('/send', '/reply', '/forward') })),
      { is: 'action', what: 'changes a mailbox', when: endpointHas('/move', '/messageRules') },
    ],
    '$request.{delete,del}()': { is: 'action', what: 'deletes from a Microsoft account' },
  },
} satisfies Library;
