import { writeFileSync } from 'node:fs';
import { scenarioJsonSchema } from '../../src/scenario/json-schema';

writeFileSync('public/scenario.schema.json', `${JSON.stringify(scenarioJsonSchema(), null, 2)}\n`);
