import { expect, test } from 'vitest';
import { kedaMetrics, missingTargets } from '../../src/kube/keda/config';
import { readScenario } from '../../src/scenario/read';

const pod = { containers: [{ name: 'app', image: 'app' }] };
const selected = (spec = {}) => ({
  selector: { matchLabels: { app: 'db' } },
  template: { metadata: { labels: { app: 'db' } }, spec: { ...pod, ...spec } },
});

function open(apiVersion: string, kind: string, spec: object) {
  const text = JSON.stringify({ apiVersion, kind, metadata: { name: 'db' }, spec });
  const { scenario, notes } = readScenario([{ name: 'input.json', text }]);
  expect(notes.filter(({ severity }) => severity === 'refused')).toEqual([]);
  const assumed = notes.filter(({ code }) => code === 'assumed-claim-field').map(({ values }) => values.value);
  return { manifest: scenario.manifests[0], assumed };
}

test('what a claim leaves out is assumed and named', () => {
  const whole = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '10Gi' } } };
  const volumeClaimTemplates = [
    { metadata: { name: 'data' } },
    { metadata: { name: 'logs' }, spec: { accessModes: ['ReadWriteMany'] } },
  ];
  const set = open('apps/v1', 'StatefulSet', { ...selected(), volumeClaimTemplates });
  expect(set.assumed).toEqual(['ReadWriteOnce', '10Gi', '10Gi']);
  expect(set.manifest.spec.volumeClaimTemplates.map(({ spec }) => spec)).toEqual([
    whole,
    { ...whole, accessModes: ['ReadWriteMany'] },
  ]);
  const volumes = [{ name: 'scratch', ephemeral: { volumeClaimTemplate: { spec: { accessModes: [] } } } }];
  expect(open('apps/v1', 'Deployment', selected({ volumes })).assumed).toEqual(['ReadWriteOnce', '10Gi']);
  expect(open('v1', 'PersistentVolumeClaim', { resources: whole.resources }).manifest.spec).toEqual(whole);
});

test('a deadline may be past 32 bits', () => {
  const template = { spec: { ...pod, restartPolicy: 'Never' } };
  const { spec } = open('batch/v1', 'Job', { template, activeDeadlineSeconds: 9_999_999_999 }).manifest;
  expect(spec.activeDeadlineSeconds).toBe(9_999_999_999);
});

test("a Rollout's pause may be seconds in quotes", () => {
  const strategy = { canary: { steps: [{ pause: { duration: '90' } }] } };
  const { spec } = open('argoproj.io/v1alpha1', 'Rollout', { ...selected(), strategy }).manifest;
  expect(spec.strategy.canary.steps).toEqual([{ pause: { duration: 90 } }]);
});

test('a trigger may leave keys blank or 0, and asks for a target if 0 is all it has', () => {
  const scaler = (metadata: object) =>
    open('keda.sh/v1alpha1', 'ScaledObject', {
      scaleTargetRef: { name: 'db' },
      fallback: {},
      triggers: [{ type: 'redis-streams', metadata }],
    }).manifest;
  const blanks = { lagCount: '0', pendingEntriesCount: '', activationLagCount: '' };
  expect(kedaMetrics(scaler({ ...blanks, streamLength: '50' }))).toMatchObject([{ target: '50' }]);
  expect(missingTargets(scaler({ streamLength: '0' }))).toMatchObject([{ key: 'streamLength' }]);
});
