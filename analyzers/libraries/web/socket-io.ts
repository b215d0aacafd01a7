import { sink } from '../common-roles.js';
import type { Library } from '../library.js';

export default {
  name: 'Socket.IO',
  packages: ['socket.io'],
  aliases: {
    $server: ['()', '{Server,Namespace}()', '$server.of()'],
    $audience: ['$server', 'Socket()', '$audience.{to,in,except}()', '$audience.broadcast'],
  },
  members: {
    '$server.on()': { is: 'callback', at: '1', params: ['@Socket()'] },
    '$audience.emit()': sink('api', '*'),
  },
} satisfies Library;
