// Usage: tsx whole-runs.mjs DIRECTORY [FIRST_PORT]
// Plays the directory's scenario files that its recorded.json lacks, in real time and all at once, and adds them to it.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { startCluster } from './lib/cluster.mjs';
import { startHpaRig } from './lib/hpa-rig.mjs';
import { log, mapLimit, sleep } from './lib/util.mjs';
import { pathOf, watch } from './whole-runs/api.mjs';
import { provisionDisk, STORAGE_CLASS } from './whole-runs/disks.mjs';
import { JOB_LEAD_SECONDS, Run } from './whole-runs/run.mjs';

// Taint eviction does nothing without the pod index that the node lifecycle controller adds.
const CONTROLLERS =
  'deployment replicaset statefulset job cronjob disruption node-lifecycle taint-eviction resourcequota garbage-collector persistentvolume-binder';
const ADMISSION_ON = ['Priority', 'ResourceQuota', 'LimitRanger', 'DefaultTolerationSeconds'];
const SLOWEST_WRITE_SECONDS = 3;

const [directory, port = '21000'] = process.argv.slice(2);
if (!directory) {
  console.error('usage: tsx whole-runs.mjs DIRECTORY [FIRST_PORT]');
  process.exit(2);
}
const output = join(directory, 'recorded.json');
const recorded = existsSync(output) ? JSON.parse(readFileSync(output, 'utf8')) : {};
const runs = readdirSync(directory)
  .filter((file) => file.endsWith('.yaml') && !recorded[basename(file, '.yaml')])
  .map((file) => new Run(join(directory, file)));
if (runs.length === 0) {
  console.error(`${output} has every scenario already. Remove an entry to record it again.`);
  process.exit(2);
}

const cluster = await startCluster(Number(port), ADMISSION_ON);
log('Kubernetes', (await cluster.api('GET', '/version')).gitVersion);
// The HPA's rig writes a kubeconfig of the same name, so these two programs get a copy.
const kubeconfig = cluster.file('direct.json', readFileSync(cluster.kubeconfig(), 'utf8'));
// No node sends heartbeats.
cluster.runControllers(`${CONTROLLERS.replaceAll(' ', '-controller,')}-controller`, kubeconfig, [
  '--node-monitor-grace-period=24h',
  '--node-startup-grace-period=24h',
]);
const schedulerConfig = cluster.file('scheduler.json', {
  apiVersion: 'kubescheduler.config.k8s.io/v1',
  kind: 'KubeSchedulerConfiguration',
  leaderElection: { leaderElect: false },
  clientConnection: { kubeconfig, qps: 1000, burst: 1000 },
});
cluster.run('kube-scheduler', [`--config=${schedulerConfig}`, '--secure-port=0', '--bind-address=127.0.0.1']);
const rig = await startHpaRig(cluster);
await rig.startController();

const longest = Math.max(...runs.map((run) => run.recording.until));
function follow(kind, onChange) {
  watch(cluster, kind, longest + 3600, (type, object) => {
    const run = runs.find(({ ns }) => ns === object.metadata.namespace);
    if (run) onChange(run, object, type);
  });
}
follow('Pod', (run, pod, type) => run.kubelet.onPod(type, pod));
follow('PersistentVolumeClaim', provisionDisk);
follow('Event', (run, { reason, involvedObject, message }) => run.note(`${reason} ${involvedObject.name}: ${message}`));
for (const kind of ['Deployment', 'StatefulSet', 'Job']) {
  follow(kind, ({ objects }, object, type) => {
    const key = `${kind}/${object.metadata.name}`;
    if (type === 'DELETED') objects.delete(key);
    else objects.set(key, object);
  });
}

await cluster.api('POST', pathOf('StorageClass'), STORAGE_CLASS);
for (const run of runs) rig.handlers.set(run.ns, run.metrics.handler);
await mapLimit(runs, 8, (run) => run.setUp(cluster));
// Runs start a second apart so that they do not all act at once. A CronJob's starts on a whole minute.
const first = Math.ceil(Date.now() / 1000) + JOB_LEAD_SECONDS + 2;
for (const [i, run] of runs.entries())
  run.start(run.workloads.some(({ kind }) => kind === 'CronJob') ? Math.ceil(first / 60) * 60 : first + (i % 15));
log('playing', runs.length, 'scenarios, the longest for', longest, 's');

// A busy machine slows the control plane, which would be read as a difference. So a write is timed every 5 s.
while (runs.some((run) => run.t < run.recording.until + 2)) {
  const from = Date.now();
  await sleep(5000);
  await cluster.api('PATCH', '/api/v1/namespaces/default', { metadata: { annotations: { probe: `${from}` } } });
  const took = (Date.now() - from) / 1000 - 5;
  if (took > SLOWEST_WRITE_SECONDS) for (const run of runs) run.spoil(`a write took ${took.toFixed(1)} s`);
}

for (const { ns, faults, recording, notes } of runs) {
  if (faults.size > 0) log('dropped', ns, [...faults].join('; '));
  else recorded[ns] = recording;
  if (process.env.KEEP_LOGS) log(cluster.file(`${ns}.log`, `${notes.join('\n')}\n${JSON.stringify(recording)}\n`));
}
const lines = Object.keys(recorded)
  .toSorted()
  .map((name) => `${JSON.stringify(name)}: ${JSON.stringify(recorded[name])}`);
writeFileSync(output, `{\n${lines.join(',\n')}\n}\n`);
process.exit(0);
