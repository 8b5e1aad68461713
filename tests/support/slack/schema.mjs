// Prints JSON Schema definitions of Slack's views and blocks, generated from @slack/types.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { createGenerator } from 'ts-json-schema-generator';

const types = dirname(createRequire(import.meta.url).resolve('@slack/types'));
const generator = createGenerator({ path: join(types, 'views.d.ts'), skipTypeCheck: true, jsDoc: 'none' });

console.log(JSON.stringify(generator.createSchema('View').definitions));
