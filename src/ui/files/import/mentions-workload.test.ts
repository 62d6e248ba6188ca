import { expect, test } from 'vitest';
import { mentionsWorkload } from './mentions-workload';

test.each([
  ['block YAML with containers is a workload', 'spec:\r\n  containers:\r\n  - name: app', true],
  ['so is compact JSON', '{"spec":{"containers":[{"name":"app"}]}}', true],
  ['an HPA that refers to a Deployment is not', 'scaleTargetRef: { kind: Deployment, name: web }', false],
  ['nor is a VPA with container policies', 'resourcePolicy:\n  containerPolicies:\n  - containerName: app', false],
  ['nor is traffic', 'time,containers\n0,5', false],
])('%s', (_, text, expected) => {
  expect(mentionsWorkload([{ name: 'pasted', text }])).toBe(expected);
});
