import type { Library } from '../library.js';
import { EXIT, gives, sink } from '../common-roles.js';
import { makesResponse, nodeRequest, writesBody, writesChunk } from './requests.js';

export default {
  name: 'Next.js',
  packages: ['next'],
  aliases: { $response: ['NextApiResponse()', '$response.{status,setHeader}()'] },
  members: {
    'NextResponse()': makesResponse,
    'NextResponse.json()': sink('api', '0'),
    '{redirect,permanentRedirect,notFound,forbidden,unauthorized}()': EXIT,
    '{cookies,headers}()': gives('$input'),
    'NextApiRequest()': gives(nodeRequest),
    '$response.json()': sink('api', '0'),
    '$response.setHeader()': { is: 'mutator' },
    '$response.{send,end}()': writesBody,
    '$response.write()': writesChunk,
    'unstable_cache()': gives('=0'),
  },
} satisfies Library;
