import { readdirSync, readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { loadAll } from 'js-yaml';
import { expect, test } from 'vitest';
import { fieldsAt } from '../kube/schema/plain-data';
import { scenarioJsonSchema } from './json-schema';

const published = JSON.parse(readFileSync('public/scenario.schema.json', 'utf8')) as object;
const validate = new Ajv({ strict: false }).compile(published);
const library = readdirSync('src/library', { recursive: true, encoding: 'utf8' }).filter((name) =>
  name.endsWith('.yaml'),
);

test('the published schema is current; `npm run schema` writes it', () => {
  expect(published).toEqual(JSON.parse(JSON.stringify(scenarioJsonSchema())));
});

test.each(library)('it accepts %s', (name) => {
  const documents = loadAll(readFileSync(`src/library/${name}`, 'utf8'));
  validate(documents.find((document) => fieldsAt(document).kind === 'Scenario'));
  expect(validate.errors).toBeNull();
});

test.each([
  [
    'accepts a patch that removes a field',
    { timeline: [{ at: '1m', pool: { name: 'main', autoscaling: null } }] },
    true,
  ],
  ['refuses a misspelt field', { sead: 1 }, false],
  ['refuses an unknown machine', { cluster: { nodePools: [{ name: 'main', machineType: 'e2-huge' }] } }, false],
  ['refuses an action without a change', { timeline: [{ at: '1m' }] }, false],
  ['refuses a load without its app', { timeline: [{ at: '1m', load: { to: 5 } }] }, false],
])('it %s', (_, spec, isValid) => {
  expect(validate({ apiVersion: 'scalescope/v1', kind: 'Scenario', spec })).toBe(isValid);
});
