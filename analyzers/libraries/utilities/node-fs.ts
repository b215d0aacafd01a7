import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

export default {
  name: 'Node.js file system',
  packages: ['fs', 'fs-extra'],
  aliases: { $fs: ['', 'promises'] },
  members: {
    '$fs.{writeFile,writeFileSync,appendFile,appendFileSync}()': sink('file', '1'),
    '$fs.{outputFile,outputFileSync,writeJson,writeJsonSync,outputJson}()': sink('file', '1'),
    '{createWriteStream,WriteStream}().{write,end}()': sink('file', '0'),
    '$fs.open().{write,writeFile,appendFile}()': sink('file', '0'),
  },
} satisfies Library;
