import type { Library } from '../library.js';
import { enqueues } from './channels.js';

export default {
  name: 'Redis lists and streams',
  packages: ['ioredis', 'redis', '@upstash/redis'],
  aliases: { $client: ['()', '{Redis,createClient}()', 'Redis.fromEnv()', '$client.connect()'] },
  members: {
    '$client.{lpush,rpush,lPush,rPush,xadd,xAdd,publish}()': enqueues(['0'], '*'),
    '$client.{lpop,rpop,lPop,rPop,lrange,lRange}()': {
      is: 'subscribe',
      channel: ['0'],
      result: '$payload',
    },
  },
} satisfies Library;
