import { gives } from '../common-roles.js';
import type { Library, ValidatorRole } from '../library.js';

const parsesFirst: ValidatorRole = { is: 'validator', schema: 'this', input: '0' };
const parsesSecond: ValidatorRole = { is: 'validator', schema: '0', input: '1' };

const zod: Library = {
  name: 'Zod',
  packages: ['zod', '@hono/zod-openapi'],
  aliases: { $schema: ['*', '$schema.*', '$schema()'] },
  members: {
    '$schema.{parse,parseAsync}()': parsesFirst,
    '$schema.{safeParse,safeParseAsync}()': { ...parsesFirst, wrappedIn: 'data' },
  },
};

const valibot: Library = {
  name: 'Valibot',
  packages: ['valibot', '@valibot/valibot'],
  aliases: { $schema: ['*()'] },
  members: {
    '{parse,parseAsync}()': parsesSecond,
    '{safeParse,safeParseAsync}()': { ...parsesSecond, wrappedIn: 'output' },
  },
};

export const schemaConverters: Library = {
  name: 'Converters to JSON Schema',
  packages: ['zod-to-json-schema', '@valibot/to-json-schema'],
  members: { '()': gives('=0'), '{zodToJsonSchema,toJsonSchema}()': gives('=0') },
};

export const SCHEMA_LIBRARIES = [zod, valibot];
