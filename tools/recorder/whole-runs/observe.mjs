// What is recorded of a run. All of it is read from the real objects.
import { statusOf } from '../../conformance/suites/whole-runs/status.ts';

/** A Job has no replica count: this is how many pods it may have, from its status. */
function podsWanted({ spec: { parallelism, completions, suspend }, status }) {
  const { succeeded = 0, active = 0, conditions = [] } = status;
  if (suspend || conditions.some(({ type, status }) => status === 'True' && type !== 'Suspended')) return 0;
  if (completions !== undefined) return Math.min(parallelism, completions - succeeded);
  return succeeded > 0 ? active : parallelism;
}

function append(lists, name, t, value) {
  if ((lists[name] ??= []).at(-1)?.[1] !== value) lists[name].push([t, value]);
}

export function observe(run, t) {
  const { series, statuses } = run.recording;
  const objects = [...run.objects.values()];
  for (const { kind, metadata } of run.workloads) {
    const { name } = metadata;
    const object = run.objects.get(`${kind}/${name}`);
    const ownedJobs = objects.filter((job) => job.metadata.ownerReferences?.[0].name === name);
    const jobs = kind === 'Job' ? [object] : ownedJobs;
    const replicas = kind.endsWith('Job') ? jobs.reduce((sum, job) => sum + podsWanted(job), 0) : object.spec.replicas;
    append(series, `replicas/${name}`, t, replicas);
    append(series, `readyPods/${name}`, t, run.readyPods(name));
    if (kind === 'Job' || kind === 'Deployment') append(statuses, `${kind}/${name}`, t, statusOf(object));
  }
  append(series, 'pendingPods', t, [...run.pods.values()].filter((pod) => !pod.node && !pod.deleting).length);
}
