import { expect, test } from 'vitest';
import { patchPodSpec } from '../../src/scenario/pod-patch';
import { applyRemedy } from '../node-autoscalers/support';
import { daemonSet, deployment, statefulSet } from '../support/manifests';
import { buildScenario, Run } from '../support/run';

// The recorded rollouts check the pods' counts. These check what the user is told, and what the recordings lack.

const cluster = { systemPods: 'none', nodePools: [{ name: 'main', machineType: 'e2-standard-4', nodes: 3 }] };
const WEB = { kind: 'workload', name: 'web' };
const newImage = (kind) => patchPodSpec({ kind, app: 'web' }, { containers: [{ name: 'app', image: 'v2' }] });
const updated = (run) => run.pods('web').filter(({ shape }) => shape.spec.containers[0].image === 'v2').length;

test.each([
  ['Deployment', deployment, { replicas: 3, paused: true }, 0, 'The Deployment is paused'],
  ['StatefulSet', statefulSet, { replicas: 3, updateStrategy: { rollingUpdate: { partition: 2 } } }, 1, 'partition'],
  ['StatefulSet', statefulSet, { replicas: 3, updateStrategy: { type: 'OnDelete' } }, 0, 'Under OnDelete'],
  ['DaemonSet', daemonSet, { updateStrategy: { type: 'OnDelete' } }, 0, 'Under OnDelete'],
])('Why names what holds the update of a %s, and its fix releases it (%#)', (kind, make, spec, goAhead, cause) => {
  const run = new Run(buildScenario({ cluster }, make('web', { spec }))).act(newImage(kind)).to('15m');
  expect(updated(run)).toBe(goAhead);
  expect(run.why('workload', 'web')).toContain(`web has ${3 - goAhead} pods of an earlier template`);
  expect(run.why('workload', 'web')).toContain(cause);
  expect(run.why('workload', 'web')).not.toContain('progress deadline');
  applyRemedy(run, WEB, /^Resume|^Set/).to('20m');
  expect(updated(run)).toBe(3);
  expect(run.why('workload', 'web')).not.toContain('earlier template');
});

test('a fix to the template of a paused Deployment also resumes it', () => {
  const run = new Run(buildScenario({ cluster }, deployment('web', { cpu: '5', spec: { paused: true } }))).to('1m');
  applyRemedy(run, WEB, /Lower.*Resume/).to('3m');
  expect([run.value('readyPods/web'), run.value('pendingPods/web')]).toEqual([1, 0]);
});

test('a Deployment that is created paused gets no pods until it is resumed', () => {
  const run = new Run(buildScenario({ cluster }, deployment('other'))).to('1m');
  run.act({ apply: deployment('web', { replicas: 2, spec: { paused: true } }) }).to('15m');
  expect(run.pods('web')).toEqual([]);
  applyRemedy(run, WEB, /^Resume|^Set/).to('16m');
  expect(run.value('readyPods/web')).toBe(2);
});
