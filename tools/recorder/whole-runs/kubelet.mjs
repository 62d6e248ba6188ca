// Plays the kubelet for pods of one container: image pull, readiness, a Job's work, OOM kills and termination.
import { toSeconds } from '../../../src/kube/duration.ts';
import { toUnits } from '../../../src/kube/quantity.ts';
import { timestamp } from '../lib/util.mjs';
import { FORCE, pathOf, strategicPatch } from './api.mjs';

/** Names the entry in the scenario's `apps`, as a pod's labels need not. */
export const APP_ANNOTATION = 'recorder/app';
const IMAGE_PULL_SECONDS = 10;
const [EXIT_KILLED, EXIT_TERMINATED] = [137, 143];

const now = () => Date.now() / 1000;

const readiness = (ready, at = now()) =>
  ['Ready', 'ContainersReady'].map((type) => ({
    type,
    status: ready ? 'True' : 'False',
    lastTransitionTime: timestamp(at),
  }));

/** A probe runs every period from the container's start, and passes once the app has started. */
function secondsUntilReady({ app, container: { readinessProbe: probe } }) {
  const startup = toSeconds(app.startup ?? 0);
  if (!probe) return Math.max(1, startup);
  const firstPass = Math.ceil(Math.max(startup, probe.initialDelaySeconds ?? 0) / probe.periodSeconds);
  return Math.max(1, (firstPass + probe.successThreshold - 1) * probe.periodSeconds);
}

function secondsUntilOomKill({ app, container }) {
  const limit = container.resources.limits?.memory;
  return limit && app.leak ? ((toUnits(limit) - toUnits(app.memory ?? 0)) / toUnits(app.leak)) * 60 : null;
}

export class Kubelet {
  constructor(run) {
    this.run = run;
  }

  onPod(type, { metadata, spec }) {
    const { pods, metrics, nodes } = this.run;
    const { uid, name, annotations, deletionTimestamp, deletionGracePeriodSeconds } = metadata;
    metrics.integrate();
    if (type === 'DELETED') return void pods.delete(uid);
    if (!pods.has(uid)) {
      const appName = annotations[APP_ANNOTATION];
      const [container] = spec.containers;
      const app = this.run.spec.apps[appName];
      const { restartPolicy } = spec;
      pods.set(uid, { uid, name, appName, app, container, restartPolicy, restarts: 0, writes: Promise.resolve() });
    }
    const pod = pods.get(uid);
    if (deletionTimestamp && !pod.deleting) this.terminate(pod, deletionGracePeriodSeconds);
    if (spec.nodeName && !pod.node && !pod.deleting) this.admit(pod, nodes.get(spec.nodeName));
  }

  /** One pod's writes are sent in order. */
  setStatus(pod, status) {
    const { cluster, ns, pods } = this.run;
    const path = `${pathOf('Pod', ns)}/${pod.name}/status`;
    const send = () => pods.has(pod.uid) && strategicPatch(cluster, path, { metadata: { uid: pod.uid }, status });
    pod.writes = pod.writes.then(send).catch((error) => this.run.note(error.message));
    return pod.writes;
  }

  setContainerState(pod, phase, state) {
    const { name, image } = pod.container;
    const containerStatuses = [{ name, image, imageID: '', ready: false, restartCount: pod.restarts, state }];
    return this.setStatus(pod, { phase, conditions: readiness(false), containerStatuses });
  }

  /** Unless the pod is deleted, or its container stops, before that second. */
  at(t, pod, step) {
    const { stops } = pod;
    this.run.at(t, () => {
      if (pod.deleting || pod.stops !== stops || !this.run.pods.has(pod.uid)) return;
      this.run.metrics.integrate();
      return step();
    });
  }

  admit(pod, node) {
    const { t } = this.run;
    pod.node = node;
    this.run.note(`bound ${pod.name} to ${node.name}`);
    if (t < 0) {
      pod.warm = pod.ready = true;
      this.beginWork(pod, 0);
      const startTime = timestamp(now() - 3600);
      return this.setStatus(pod, { phase: 'Running', startTime, conditions: readiness(true, now() - 3500) });
    }
    void this.setStatus(pod, { startTime: timestamp(now()), conditions: readiness(false) });
    this.at(t + (node.images.has(pod.appName) ? 0 : IMAGE_PULL_SECONDS), pod, () => this.start(pod));
  }

  beginWork(pod, t) {
    pod.node.images.add(pod.appName);
    Object.assign(pod, { running: true, runningSince: t, measuredFrom: t, cpuSeconds: 0, requests: 0, sample: null });
    if (pod.restartPolicy !== 'Always') this.at(t + toSeconds(pod.app.runtime ?? '5m'), pod, () => this.exit(pod, 0));
    const untilKill = secondsUntilOomKill(pod);
    if (untilKill !== null) this.at(t + untilKill, pod, () => this.exit(pod, EXIT_KILLED));
  }

  start(pod) {
    const { t } = this.run;
    this.beginWork(pod, t);
    this.at(t + secondsUntilReady(pod), pod, () => {
      pod.ready = true;
      this.run.note(`ready ${pod.name}`);
      return this.setStatus(pod, { conditions: readiness(true) });
    });
    return this.setContainerState(pod, 'Running', { running: { startedAt: timestamp(now()) } });
  }

  exit(pod, exitCode) {
    this.run.metrics.integrate();
    this.run.note(`exited ${pod.name} with ${exitCode}`);
    Object.assign(pod, { running: false, ready: false, warm: false, stops: (pod.stops ?? 0) + 1 });
    const state = { terminated: { exitCode, finishedAt: timestamp(now()) } };
    pod.done = pod.deleting || exitCode === 0 || pod.restartPolicy === 'Never';
    if (pod.done) return this.setContainerState(pod, exitCode === 0 ? 'Succeeded' : 'Failed', state);
    // The first restart is immediate.
    const backoff = pod.restarts === 0 ? 0 : Math.min(300, 5 * 2 ** pod.restarts);
    this.at(this.run.t + backoff, pod, () => (pod.restarts++, this.start(pod)));
    return this.setContainerState(pod, 'Running', state);
  }

  terminate(pod, graceSeconds) {
    const { cluster, ns } = this.run;
    pod.deleting = true;
    this.run.note(`deleting ${pod.name}`);
    if (!pod.node) return;
    const preStop = pod.container.lifecycle?.preStop?.sleep?.seconds ?? 0;
    const needed = pod.running ? preStop + toSeconds(pod.app.shutdown ?? 5) : 0;
    // A server shuts down cleanly. A Job's work is cut short.
    const exitCode = needed > graceSeconds ? EXIT_KILLED : pod.restartPolicy === 'Always' ? 0 : EXIT_TERMINATED;
    this.run.after(Math.min(needed, graceSeconds), async () => {
      if (!pod.done) await this.exit(pod, exitCode);
      await cluster.request('DELETE', `${pathOf('Pod', ns)}/${pod.name}`, {
        ...FORCE,
        preconditions: { uid: pod.uid },
      });
    });
  }
}
