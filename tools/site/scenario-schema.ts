import { writeFileSync } from 'node:fs';
import { scenarioJsonSchema } from '../../src/scenario/json-schema';
import { REFERENCE_PATH, referencePage } from '../docs/reference';

writeFileSync('public/scenario.schema.json', `${JSON.stringify(scenarioJsonSchema(), null, 2)}\n`);
writeFileSync(REFERENCE_PATH, await referencePage());
