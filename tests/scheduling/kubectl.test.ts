import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { dump, load } from 'js-yaml';
import { runHash } from '../../src/engine/run-hash';
import { COMMANDS } from '../../src/kubectl/commands/index';
import { completeKubectl } from '../../src/kubectl/complete';
import { equivalentCommand } from '../../src/kubectl/equivalent';
import { RESOURCES } from '../../src/kubectl/kinds';
import { listObjects } from '../../src/kubectl/objects';
import { runKubectl } from '../../src/kubectl/run';
import { english } from '../../src/text/catalog';
import { budget, cpuHpa, deployment, manifest, podTemplate, statefulSet, targetRef } from '../support/manifests';
import { buildScenario, Run } from '../support/run';

function start(...more) {
  const cluster = {
    systemPods: 'perNode',
    nodePools: [{ name: 'main', machineType: 'e2-standard-4', nodes: 2, labels: { team: 'shop' } }],
  };
  const apps = { web: { load: 60, cpuPerRequest: '10ms', memory: '100Mi' } };
  const db = statefulSet('db', { replicas: 1, namespace: 'shop' });
  return new Run(buildScenario({ cluster, apps }, deployment('web', { replicas: 2, cpu: '500m' }), db, ...more)).to(
    '90s',
  );
}

const ask = (run, line) => runKubectl(run.world, line, english);

function kubectl(run, line) {
  const { output, failed, changes } = ask(run, line);
  expect(failed, output).toBe(false);
  run.act(...changes);
  return output;
}

const heredoc = (object, flags = '') => `kubectl apply ${flags} -f - <<EOF\n${dump(object, { skipInvalid: true })}EOF`;

test('a Job’s fixed fields are refused, as the API server refuses them', () => {
  const template = podTemplate('work');
  const run = start(
    manifest('Job', 'work', { template: { ...template, spec: { ...template.spec, restartPolicy: 'Never' } } }),
  );
  expect(ask(run, `patch job work -p '{"spec":{"completions":77}}'`)).toEqual({
    output: 'The Job "work" is invalid: spec.completions: Invalid value: 77: field is immutable',
    failed: true,
    changes: [],
  });
  expect(kubectl(run, `patch job work -p '{"spec":{"parallelism":2}}'`)).toBe('job.batch/work patched');
});

test('apply names a new app with the namespace that it is put in', () => {
  expect(kubectl(start(), heredoc(deployment('api'), '-n shop'))).toContain('shop/api');
});

describe('reading', () => {
  const run = start(
    cpuHpa('web', 2, 10, 60),
    budget('web', { minAvailable: '75%' }),
    deployment('big', { replicas: 14, cpu: '5' }),
  );

  test.each([
    [
      'kubectl get deploy web',
      'NAME   READY   UP-TO-DATE   AVAILABLE   AGE',
      'web    2/2     2            2           90s',
    ],
    ['k get po -n shop', 'NAME   READY   STATUS    RESTARTS   AGE', 'db-0   1/1     Running   0          90s'],
    ['get sts -A', 'NAMESPACE   NAME   READY   AGE', 'shop        db     1/1     90s'],
    ['get hpa --no-headers', 'web   Deployment/web   cpu: 60%/60%   2     10    2     90s'],
    [
      'get pdb',
      'NAME   MIN AVAILABLE   MAX UNAVAILABLE   ALLOWED DISRUPTIONS   AGE',
      'web    75%             N/A               0                     90s',
    ],
    ['get deploy/web hpa/web -oname', 'deployment.apps/web', 'horizontalpodautoscaler.autoscaling/web'],
    ["get nodes -l 'team in (shop,x),kubernetes.io/hostname!=main-1' -o name", 'node/main-2'],
    ['get deploy --sort-by=.spec.replicas -o name', 'deployment.apps/web', 'deployment.apps/big'],
    ['get pods -l app=web --field-selector status.phase=Pending', 'No resources found in default namespace.'],
    ['get pods -A -l constructor', 'No resources found'],
    ['rollout status deploy/web', 'deployment "web" successfully rolled out'],
  ])('%s', (line, ...lines) => {
    expect(ask(run, line)).toEqual({ output: lines.join('\n'), failed: false, changes: [] });
  });

  test('top shows each pod’s share of the load', () => {
    expect(kubectl(run, 'top pods -l app=web')).toMatch(
      /^NAME +CPU\(cores\) +MEMORY\(bytes\)(\nweb-\S+ +300m +100Mi){2}$/,
    );
  });

  test('describe gives every Pending pod its reason, however many are alike', () => {
    const output = kubectl(run, 'describe pods -l app=big');
    expect(
      output.match(
        /Warning +FailedScheduling +90s +default-scheduler +0\/2 nodes are available: 2 Insufficient cpu\./g,
      ),
    ).toHaveLength(14);
  });

  test('describe adds up a node’s requests', () => {
    // The per-node system pods ask for 239m; web has one pod on each node, and db (100m) is on one of them.
    expect(
      kubectl(run, 'describe nodes')
        .match(/cpu +\d+m \(\d+%\)/g)
        .map((line) => line.replace(/ +/, ' '))
        .sort(),
    ).toEqual(['cpu 739m (18%)', 'cpu 839m (21%)']);
  });

  test('yaml and json hold the same objects as --get', () => {
    const items = JSON.parse(JSON.stringify(listObjects(run.world, ['nodes', 'deploy'])));
    expect(JSON.parse(kubectl(run, 'get nodes,deploy -A -o json')).items).toEqual(items);
    expect(load(kubectl(run, 'get node main-1 -o yaml'))).toEqual(items[0]);
    expect(items[0]).toMatchObject({
      kind: 'Node',
      metadata: { labels: { 'cloud.google.com/gke-nodepool': 'main' } },
      status: { allocatable: { cpu: '3920m', pods: '110' }, conditions: [{ type: 'Ready', status: 'True' }, {}] },
    });
  });

  test('a Pending pod lists with its owner and the scheduler’s message', () => {
    expect(listObjects(run.world, ['pods']).find(({ metadata }) => metadata.name.startsWith('big'))).toMatchObject({
      metadata: { namespace: 'default', ownerReferences: [{ kind: 'ReplicaSet', controller: true }] },
      status: {
        phase: 'Pending',
        conditions: [{ type: 'PodScheduled', status: 'False', message: expect.stringContaining('2 Insufficient cpu') }],
      },
    });
  });
});

describe('changing', () => {
  const requests = {
    spec: { template: { spec: { containers: [{ name: 'app', resources: { requests: { cpu: '1' } } }] } } },
  };

  test.each([
    ['scale sts/db -n shop --replicas 3', 'statefulset.apps/db scaled', { scale: { app: 'shop/db', replicas: 3 } }],
    [
      'taint nodes main-1 a=b:NoExecute',
      'node/main-1 tainted',
      { taint: { node: 'main-1', key: 'a', value: 'b', effect: 'NoExecute' } },
    ],
    ['label node main-1 team-', 'node/main-1 unlabeled', { label: { node: 'main-1', key: 'team', remove: true } }],
    [
      'label node/main-2 example.com/disk=ssd',
      'node/main-2 labeled',
      { label: { node: 'main-2', key: 'example.com/disk', value: 'ssd' } },
    ],
    [
      'annotate pod db-0 -n shop "cluster-autoscaler.kubernetes.io/safe-to-evict=false"',
      'pod/db-0 annotated',
      { annotate: { pod: 'shop/db-0', key: 'cluster-autoscaler.kubernetes.io/safe-to-evict', value: 'false' } },
    ],
    ['cordon main-2', 'node/main-2 cordoned', { cordon: { node: 'main-2' } }],
    ['drain main-2 --ignore-daemonsets', 'evicting pod default/web-', { drain: { node: 'main-2' } }],
    [
      'set resources deploy web \\\n --requests=cpu=1',
      'requirements updated',
      { patch: { kind: 'Deployment', name: 'web', patch: requests } },
    ],
    ['rollout restart deployment/web', 'deployment.apps/web restarted', { restart: { app: 'web' } }],
    [
      'delete po db-0 -n shop',
      'pod "db-0" deleted from shop namespace',
      { delete: { kind: 'Pod', name: 'shop/db-0' } },
    ],
  ])('%s, and so does its equivalent command', (line, output, change) => {
    const run = start();
    expect(ask(run, line)).toEqual({ output: expect.stringContaining(output), failed: false, changes: [change] });
    const command = equivalentCommand(change, { manifests: [...run.world.manifests.values()], pools: [] });
    expect(ask(run, command).changes).toEqual([change]);
  });

  test.each([
    { flag: '--cpu-percent=30', target: '30%', replicas: 4 },
    { flag: '--cpu=20%', target: '20%', replicas: 6 },
    { flag: '--cpu=200m', target: '200m', replicas: 3 },
    { flag: '', target: '80%', replicas: 2 },
  ])(
    'autoscale $flag sets a CPU target of $target, so 600m of load needs $replicas pods',
    ({ flag, target, replicas }) => {
      const run = start();
      expect(kubectl(run, `kubectl autoscale deployment web --max=10 ${flag}`)).toMatch(
        /^horizontalpodautoscaler.autoscaling\/web autoscaled$/m,
      );
      expect(run.to('690s').value('replicas/web')).toBe(replicas);
      expect(kubectl(run, 'get hpa')).toMatch(new RegExp(`cpu: \\S+/${target} +1 +10 +${replicas} +10m`));
    },
  );

  test('apply distinguishes new objects from changed ones, and resets a scaled count', () => {
    const run = start();
    const line = heredoc(deployment('api', { replicas: 2 }), '-n shop');
    expect(kubectl(run, line)).toMatch(/deployment.apps\/api created$/);
    expect(kubectl(run, line)).toBe('deployment.apps/api unchanged');
    kubectl(run, 'scale deploy api -n shop --replicas=5');
    expect(kubectl(run, line)).toBe('deployment.apps/api configured');
    expect(run.value('replicas/shop/api')).toBe(2);
  });

  test('what get prints can be applied again', () => {
    const run = start(cpuHpa('web', 2, 10, 60));
    const printed = kubectl(run, 'get deploy,hpa -o yaml').replace('maxReplicas: 10', 'maxReplicas: 7');
    kubectl(run, `cat <<'EOF' | kubectl apply -f -\n${printed}\nEOF`);
    expect(listObjects(run.world, ['hpa'])[0].spec.maxReplicas).toBe(7);
  });

  test('applying what get prints starts no rollout, although it is spelled otherwise', () => {
    const containers = [
      { name: 'app', image: 'api', resources: { requests: { cpu: 0.25 } }, readinessProbe: { initialDelaySeconds: 5 } },
    ];
    const run = start(deployment('api', { pod: { containers } }));
    kubectl(run, 'rollout restart deploy api');
    const names = kubectl(run.to('5m'), 'get pods -o name');
    kubectl(run, `apply -f - <<EOF\n${kubectl(run, 'get deploy api -o yaml')}\nEOF`);
    expect(kubectl(run, 'set resources deploy api --requests=cpu=250m')).toBe('');
    expect(kubectl(run.to('8m'), 'get pods -o name')).toBe(names);
  });

  test('a patch to the manifest’s own count undoes a scaling', () => {
    const run = start();
    const line = `patch deploy web -p '{"spec":{"replicas":2}}'`;
    expect(kubectl(run, line)).toBe('deployment.apps/web patched (no change)');
    kubectl(run, 'scale deploy web --replicas=5');
    expect(kubectl(run, line)).toBe('deployment.apps/web patched');
    expect(run.value('replicas/web')).toBe(2);
  });

  test('a removed taint lets pods back', () => {
    const run = start();
    kubectl(run, 'taint nodes --all out:NoExecute');
    expect(run.to('3m').value('readyPods/web')).toBe(0);
    expect(kubectl(run, 'taint nodes -l team=shop out-')).toBe('node/main-1 untainted\nnode/main-2 untainted');
    expect(run.to('5m').value('readyPods/web')).toBe(2);
  });
});

describe('refusing', () => {
  const run = start(cpuHpa('web', 2, 10, 60));

  test.each([
    ['kubectl logs web', /"logs" is not supported here[^]*rollout restart/],
    ['descibe pods', /Did you mean "describe"/],
    ['get pds', /resource type "pds"\nDid you mean "pods"/],
    ['get deploy nope', /^Error from server \(NotFound\): deployments.apps "nope" not found$/],
    ['get pods --wide', /unknown flag: --wide\n.*--output/],
    ['get pods | grep web', /not a shell/],
    ["get pods -l 'a", /quote ' is never closed/],
    ['get pods\nget nodes', /one command at a time/],
    ['scale deploy web --replicas=99999999', /^error: replicas: /],
    ['scale ds pdcsi-node -n kube-system --replicas=1', /only on deployments, statefulsets,? and rollouts/],
    ['delete ds pdcsi-node -n kube-system', /managed by GKE/],
    ['delete pods', /no name was specified\nUsage: kubectl delete TYPE NAME/],
    ['delete pod db-0 -n shop --grace-period=5', /--force --grace-period=0/],
    [
      heredoc(deployment('web', { spec: { selector: { matchLabels: { app: 'x' } }, template: podTemplate('x') } })),
      /field is immutable/,
    ],
    ['autoscale deploy web --max=5', /AlreadyExists/],
    ['taint node main-1 a=b', /invalid taint spec: a=b/],
    ['taint node main-1 a:Never', /invalid taint effect: Never/],
    ['taint node main-1 a-', /taint "a" not found/],
    ['label node main-1 team=maps', /already has a value \(shop\), and --overwrite is false/],
    ['label node main-1 __proto__=x', /__proto__/],
    ['cordon main-1 main-9', /nodes "main-9" not found/],
    ['drain main-1', /use --ignore-daemonsets/],
    ['set resources deploy web --limits=cpu=100m', /500m.*100m/],
    ['set resources deploy web -c proxy --limits=cpu=1', /no container named "proxy", only app/],
    ['set image deploy web proxy=proxy:2', /no container named "proxy", only app/],
    ['patch deploy web -p "a: &x [*x]"', /unable to parse/],
    ['apply -f web.yaml', /no files here/],
    [heredoc(deployment('api', { cpu: '1 core' })), /STDIN:\d+.*requests\.cpu/],
  ])('%j', (line, message) => {
    expect(ask(run, line)).toEqual({ output: expect.stringMatching(message), failed: true, changes: [] });
  });
});

test.each([
  { typed: 'kubectl des', line: 'kubectl describe ', candidates: [] },
  { typed: 'rollout ', line: 'rollout ', candidates: ['history', 'pause', 'restart', 'resume', 'status', 'undo'] },
  { typed: 'scale ', line: 'scale ', candidates: ['deployments', 'rollouts', 'statefulsets'] },
  { typed: 'drain m', line: 'drain main-', candidates: ['main-1', 'main-2'] },
  { typed: 'get pod -n shop d', line: 'get pod -n shop db-0 ', candidates: [] },
  { typed: 'describe deploy/w', line: 'describe deploy/web ', candidates: [] },
  { typed: 'get po -n sh', line: 'get po -n shop ', candidates: [] },
  { typed: 'get po -o y', line: 'get po -o yaml ', candidates: [] },
  { typed: 'drain main-1 --i', line: 'drain main-1 --ignore-daemonsets ', candidates: [] },
  { typed: 'get zebra', line: 'get zebra', candidates: [] },
])('"$typed" completes to "$line"', ({ typed, ...completion }) => {
  expect(completeKubectl(start().world, typed)).toEqual(completion);
});

describe('with one of every kind', () => {
  const template = podTemplate('job', { pod: { restartPolicy: 'Never' } });
  const goals = { metrics: cpuHpa('m', 1, 2, 50).spec.metrics };
  const everything = () =>
    start(
      cpuHpa('web', 2, 10, 60),
      budget('web', { maxUnavailable: 1 }),
      deployment('m'),
      manifest('MultidimPodAutoscaler', 'm', {
        scaleTargetRef: targetRef('m'),
        goals,
        constraints: { global: { minReplicas: 1, maxReplicas: 3 } },
      }),
      manifest('VerticalPodAutoscaler', 'web', { targetRef: targetRef('web'), updatePolicy: { updateMode: 'Off' } }),
      manifest('Job', 'once', { template }),
      manifest('CronJob', 'often', { schedule: '* * * * *', jobTemplate: { spec: { template } } }),
      manifest('Pod', 'bare', template.spec),
      manifest('ResourceQuota', 'quota', { hard: { pods: 100 } }),
    );

  test('every type prints in every form without a gap, and looking changes nothing', () => {
    const run = everything();
    const before = runHash(run.world);
    for (const { plural } of RESOURCES) {
      for (const line of [`get ${plural} -A -o wide`, `get ${plural} -A -o yaml`, `describe ${plural} -A`]) {
        expect(kubectl(run, line), line).not.toMatch(/undefined|NaN|\[object/);
      }
    }
    expect(runHash(run.world)).toBe(before);
  });

  test('no line crashes, and whatever is accepted is carried out', () => {
    const objects = [
      'pods',
      'deploy web',
      'deploy/m',
      'node main-1',
      'main-2',
      'hpa web',
      'hpa m',
      'vpa',
      'all',
      'job once',
      'cj often',
      'rs',
      'ev',
      'pod bare',
    ];
    const extras = [
      '--all',
      '-A',
      '-n kube-system',
      '-l app=web',
      '--replicas=3',
      '--max=4',
      '--min=0',
      '--cpu=0%',
      '--overwrite',
      '--force',
      '--ignore-daemonsets',
    ];
    const edits = [
      'a=b',
      'a-',
      'a:NoExecute',
      'constructor=x',
      '__proto__-',
      '--requests=cpu=1',
      '--limits=__proto__=1',
      '-p {"spec":null}',
      "-p 'metadata: {name: x}'",
      '-f - <<E\n[',
      '--sort-by=.constructor.name',
    ];
    const word = fc.oneof(
      { weight: 6, arbitrary: fc.constantFrom(...extras, ...edits) },
      fc.string({ unit: 'binary', maxLength: 8 }),
      fc.string({ maxLength: 8 }),
    );
    const line = fc.tuple(
      fc.constantFrom('', ...COMMANDS.map(({ name }) => name)),
      fc.constantFrom('', ...objects),
      fc.array(word, { maxLength: 3 }),
    );
    let run = everything();
    let changed = 0;
    fc.assert(
      fc.property(line, (parts) => {
        const text = parts.flat().join(' ');
        completeKubectl(run.world, text);
        const { changes, output, failed } = ask(run, text);
        expect(failed && output === '').toBe(false);
        if (changes.length === 0) return;
        changed++;
        expect(run.act(...changes).feed()).not.toContain('ActionSkipped');
        run = everything();
      }),
      { seed: 1, numRuns: 4000 },
    );
    expect(changed).toBeGreaterThan(20);
  });
});
