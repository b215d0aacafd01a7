import { writeFileSync } from 'node:fs';
import { z } from 'zod';
import { configSchema } from '../dist/analyzers/project/config-schema.js';
import { allRules } from '../dist/rules/all-rules.js';

const schema = z.toJSONSchema(configSchema, { target: 'draft-7', io: 'input' });

// The analyzers do not know the rules, so their names are added here.
const setting = schema.properties.rules.additionalProperties;
schema.properties.rules.additionalProperties = false;
schema.properties.rules.properties = Object.fromEntries(
  allRules.map(({ name, description }) => [name, { ...setting, description }]),
);

const document = {
  ...schema,
  title: 'trustlint config',
  allowComments: true,
  allowTrailingCommas: true,
};
writeFileSync(
  new URL('../dist/config.schema.json', import.meta.url),
  `${JSON.stringify(document, null, 2)}\n`,
);
