import type { Scenario } from '../../../src/scenario/scenario';
import { readScenario } from '../../../src/scenario/read';

const LABELS = { app: 'web' };

export const workloadOf = (kind: string, spec: object, podSpec: object): object => ({
  apiVersion: 'apps/v1',
  kind,
  metadata: { name: 'web' },
  spec: { ...spec, selector: { matchLabels: LABELS }, template: { metadata: { labels: LABELS }, spec: podSpec } },
});

/** Read as a user's file is. */
export function readCase(text: string): Scenario {
  const { scenario, notes } = readScenario([{ name: 'case', text }]);
  const refused = notes.filter(({ severity }) => severity === 'refused');
  if (!scenario || refused.length > 0) throw new Error(JSON.stringify(refused));
  return scenario;
}

/** `spec` is that of the Scenario document. */
export function scenarioOf(spec: object, ...manifests: object[]): Scenario {
  const documents = [{ apiVersion: 'scalescope/v1', kind: 'Scenario', spec }, ...manifests];
  return readCase(documents.map((document) => JSON.stringify(document)).join('\n---\n'));
}
