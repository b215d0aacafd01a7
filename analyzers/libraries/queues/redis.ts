import type { Library } from '../library.js';
import { gives } from '../common-roles.js';
import { enqueues } from './channels.js';

export default {
  name: 'Redis',
  packages: ['ioredis', 'redis', '@upstash/redis'],
  aliases: { $client: ['()', '{Redis,createClient}()', 'Redis.fromEnv()', '$client.connect()'] },
  members: {
    '$client.{get,mget,mGet,exists,ttl,keys,scan}()': gives('$record'),
    '$client.{hget,hGet,hmget,hmGet,hgetall,hGetAll}()': gives('$record'),
    '$client.{smembers,sMembers,sismember,sIsMember,zrange,zRange,zscore,zScore}()':
      gives('$record'),
    '$client.{lpush,rpush,lPush,rPush,xadd,xAdd,publish}()': enqueues(['0'], '*'),
    '$client.{lpop,rpop,lPop,rPop,lrange,lRange}()': {
      is: 'subscribe',
      channel: ['0'],
      result: '$payload',
    },
  },
} satisfies Library;
