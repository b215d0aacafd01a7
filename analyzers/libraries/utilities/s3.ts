import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

export default {
  name: 'Amazon S3',
  packages: ['@aws-sdk/client-s3', '@aws-sdk/lib-storage', 'aws-sdk'],
  aliases: { $command: ['PutObjectCommand()'] },
  members: {
    'S3Client().send()': {
      ...sink('file', '0.PutObjectCommand().0.{Body,Metadata}'),
      when: { at: '0.PutObjectCommand().0' },
    },
    'S3().{putObject,upload}()': sink('file', '0.{Body,Metadata}'),
    'Upload()': sink('file', '0.params.{Body,Metadata}'),
  },
} satisfies Library;
