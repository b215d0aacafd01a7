import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

export default {
  name: 'Blob stores',
  packages: ['@vercel/blob', '@google-cloud/storage', '@azure/storage-blob'],
  aliases: {
    $azure: ['BlobServiceClient()', 'BlobServiceClient.fromConnectionString()'],
    $container: ['$azure.getContainerClient()', 'ContainerClient()'],
  },
  members: {
    'put()': sink('file', '1'),
    'Storage().bucket().file().save()': sink('file', '0'),
    '$container.getBlockBlobClient().{upload,uploadData}()': sink('file', '0'),
  },
} satisfies Library;
