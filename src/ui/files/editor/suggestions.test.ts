import { expect, test } from 'vitest';
import { suggestionsAt } from './suggestions';

const SCENARIO = 'kind: Scenario\nspec:\n';
const DEPLOYMENT = `${SCENARIO}---\nkind: Deployment\nspec:\n  template:\n    spec:\n      containers:\n`;

test.each([
  ['a field of the spec', `${SCENARIO}  seed: 1 # apps: x\n  |`, 'duration', 'kind'],
  ['a field of any app', `${SCENARIO}  apps:\n    shop/web:\n      load: 5\n      |`, 'cpuPerRequest', 'seed'],
  [
    'a machine in flow style',
    `${SCENARIO}  cluster:\n    nodePools:\n      - { name: a, machineType: |`,
    'e2-standard-8',
    'name',
  ],
  [
    'a field after a nested map',
    `${SCENARIO}  cluster:\n    nodePools:\n      - { autoscaling: { maxNodes: 3 }, |`,
    'spot',
    'minNodes',
  ],
  ['an action in a list that is not indented', `${SCENARIO}  timeline:\n  - at: 5m\n    |`, 'loseZone', 'timeline'],
  ['a field of an action', `${SCENARIO}  timeline:\n    - { at: 5m, load: { |`, 'over', 'at'],
  [
    "a container's simulated fields",
    `${DEPLOYMENT}        - name: app\n          |\n---\nkind: Job`,
    'resources',
    'env',
  ],
  ['the kind of a new document', `${SCENARIO}---\nkind: |`, 'HorizontalPodAutoscaler', 'spec'],
])('suggests %s', (_, marked, wanted, unwanted) => {
  const { words } = suggestionsAt(marked.replace('|', ''), marked.indexOf('|'));
  expect(words).toContain(wanted);
  expect(words).not.toContain(unwanted);
});
