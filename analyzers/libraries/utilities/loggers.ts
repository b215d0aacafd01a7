import type { Library } from '../library.js';
import { sink } from '../common-roles.js';

export default {
  name: 'Loggers',
  packages: [
    'pino',
    'winston',
    'bunyan',
    'consola',
    'loglevel',
    'next-axiom',
    '@sentry/*',
    'debug',
  ],
  aliases: {
    $logger: [
      '',
      '()',
      '{pino,createLogger,createConsola,getLogger,Logger}()',
      '{consola,log}',
      '$logger.{child,with,withTag}()',
    ],
  },
  members: {
    '()()': sink('log', '*'),
    '{captureMessage,captureException,addBreadcrumb,setContext,setExtra}()': sink('log', '*'),
    '$logger.{trace,debug,verbose,info,log,warn,error,fatal}()': sink('log', '*'),
  },
} satisfies Library;
