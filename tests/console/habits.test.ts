import { expect, test } from 'vitest';
import { runHash } from '../../src/engine/run-hash';
import { completeKubectl } from '../../src/kubectl/complete';
import { equivalentCommand } from '../../src/kubectl/equivalent';
import { runKubectl } from '../../src/kubectl/run';
import { english } from '../../src/text/catalog';
import { cpuHpa, daemonSet, deployment, statefulSet } from '../support/manifests';
import { buildScenario, Run } from '../support/run';

// What the transcript cannot show, because no controller runs in the cluster that it is recorded from.

function start(...more) {
  const cluster = { systemPods: 'none', nodePools: [{ name: 'main', machineType: 'e2-standard-8', nodes: 2 }] };
  const run = new Run(buildScenario({ cluster }, deployment('web', { replicas: 3 }), ...more)).to(60);
  const ask = (line) => runKubectl(run.world, line, english);
  function kubectl(line, seconds = 0) {
    const { output, failed, changes } = ask(line);
    expect(failed, output).toBe(false);
    run.act(...changes).to(run.world.time + seconds);
    return output;
  }
  return { run, ask, kubectl };
}

const IMAGES = `get pods -o jsonpath='{.items[*].spec.containers[0].image}' -l`;
const revisionsIn = (history) => history.match(/^\d+/gm).map(Number);

test.each(['deploy/web', 'sts/db', 'ds/agent'])('undo brings back the pods of %s, under a new revision', (object) => {
  const { kubectl } = start(statefulSet('db', { replicas: 2 }), daemonSet('agent'));
  const images = () => new Set(kubectl(`${IMAGES} app=${object.split('/')[1]}`).split(' '));
  kubectl(`set image ${object} app=example/app:2`, 600);
  kubectl(`set image ${object} app=example/app:3`, 600);
  kubectl(`rollout undo ${object}`, 600);
  expect(images()).toEqual(new Set(['example/app:2']));
  expect(revisionsIn(kubectl(`rollout history ${object}`))).toEqual([1, 3, 4]);
  kubectl(`rollout undo ${object} --to-revision=1`, 600);
  expect(images()).toEqual(new Set(['example/app']));
});

test('undoing a stuck restart keeps the old pods, and the replica count', () => {
  const { kubectl } = start();
  kubectl('scale deploy web --replicas=2', 120);
  const before = kubectl('get pods -o name');
  kubectl('cordon main-1 main-2');
  kubectl('rollout restart deploy/web', 30);
  expect(kubectl('get pods -o name')).not.toBe(before);
  kubectl('rollout undo deploy/web', 60);
  expect(kubectl('get pods -o name')).toBe(before);
});

test('the history holds the current template and ten before it', () => {
  const { kubectl } = start();
  for (let tag = 2; tag <= 13; tag++) kubectl(`set image deploy/web app=example/app:${tag}`);
  expect(revisionsIn(kubectl('rollout history deploy/web'))).toEqual([3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]);
});

test('a rollback with nothing to go back to is skipped', () => {
  expect(
    start()
      .run.act({ rollback: { app: 'web' } })
      .feed(),
  ).toContain('ActionSkipped');
});

test('a rollback has its command', () => {
  const config = { manifests: [deployment('web')] };
  expect(equivalentCommand({ rollback: { app: 'web', revision: 2 } }, config)).toBe(
    'kubectl rollout undo deployment web --to-revision=2',
  );
});

test('what is created runs, and brings its namespace with it', () => {
  const { kubectl } = start();
  kubectl('create deployment api -n shop --image=example/api --replicas=2');
  kubectl('run probe -n shop --image=busybox', 120);
  expect(kubectl(`get pods -n shop -o jsonpath='{.items[*].status.phase}'`)).toBe('Running Running Running');
  expect(kubectl('get ns -o name')).toContain('namespace/shop');
});

test('the manifest of a dry run can be applied', () => {
  const { kubectl } = start();
  const yaml = kubectl('create deploy api --image=example/api --port=80 --dry-run=client -o yaml');
  expect(kubectl(`apply -f - <<EOF\n${yaml}\nEOF`)).toMatch(/deployment.apps\/api created$/);
});

test.each([
  ['scale deploy web --replicas=9 --dry-run=server -o jsonpath={.spec.replicas}', '9'],
  [`patch hpa web -p '{"spec":{"maxReplicas":9}}' --dry-run -o jsonpath={.spec.maxReplicas}`, '9'],
  ['run probe --image=busybox --dry-run=server -o jsonpath={.status.phase}', 'Pending'],
  ['drain main-1 --dry-run=client', expect.stringContaining('node/main-1 drained (dry run)')],
])('%s changes nothing', (line, output) => {
  const { run, ask } = start(cpuHpa('web', 3, 5, 60));
  const hash = runHash(run.world);
  expect(ask(line)).toEqual({ output, failed: false, changes: [] });
  expect(runHash(run.world)).toBe(hash);
});

test.each([
  ['run -it --rm load --image=busybox -- sh', 'nothing to attach to'],
  ['create namespace shop', 'namespaces cannot be changed'],
  ['delete ns default', 'namespaces cannot be changed'],
  [`get pods -o jsonpath='{items}'`, 'cannot read "items"'],
  [`get pods -o jsonpath='{${'..*'.repeat(3)}${'[0,0,0,0,0,0,0,0]'.repeat(9)}}'`, 'error'],
])('%s is refused', (line, reason) => {
  expect(start().ask(line)).toEqual({ output: expect.stringContaining(reason), failed: true, changes: [] });
});

test.each([
  ['rollout un', 'rollout undo '],
  ['cre', 'create '],
  ['get names', 'get namespaces '],
  ['get pods -o jsonp', 'get pods -o jsonpath='],
  ['run a --dry-run=c', 'run a --dry-run=client '],
  ['top pod --containers web-', expect.stringMatching(/^top pod --containers web-\w+-$/)],
])('"%s" completes', (typed, line) => {
  expect(completeKubectl(start().run.world, typed).line).toEqual(line);
});
