// Simulates the apps and the metrics server: what each pod uses, and what the HPA reads.
import { toSeconds } from '../../../src/kube/duration.ts';
import { toMilli } from '../../../src/kube/quantity.ts';
import { pathOf } from './api.mjs';

export const SCRAPE_SECONDS = 15;
const MIN_WINDOW_SECONDS = 10;

export class Metrics {
  integratedTo = 0;
  outageUntil = -1;

  constructor(run) {
    this.run = run;
    this.loads = new Map(Object.entries(run.spec.apps).map(([app, { load = 0 }]) => [app, () => load]));
  }

  planLoad(at, { app, to, over = 0 }) {
    const [before, blend] = [this.loads.get(app), toSeconds(over)];
    const after = (t) => (t >= at + blend ? to : before(at) + ((to - before(at)) * (t - at)) / blend);
    this.loads.set(app, (t) => (t < at ? before(t) : after(t)));
  }

  rpsOf(pod, t) {
    return pod.ready && !pod.deleting ? this.loads.get(pod.appName)(t) / this.run.readyPods(pod.appName) : 0;
  }

  cpuOf(pod, t) {
    const { idleCpu = 0, cpuPerRequest = 0, startupCpu = 0, startup = 0, warmup = startup } = pod.app;
    const warming = !pod.warm && t < pod.runningSince + toSeconds(warmup);
    const wanted =
      toMilli(idleCpu) + this.rpsOf(pod, t) * toSeconds(cpuPerRequest) * 1000 + (warming ? toMilli(startupCpu) : 0);
    const limit = pod.container.resources.limits?.cpu;
    return Math.min(wanted, limit ? toMilli(limit) : Infinity);
  }

  get runningPods() {
    return [...this.run.pods.values()].filter((pod) => pod.running);
  }

  /** Call this before any pod changes state. */
  integrate(to = this.run.t) {
    while (this.integratedTo < to) {
      const end = Math.min(to, Math.floor(this.integratedTo) + 1);
      const [length, middle, used] = [end - this.integratedTo, (end + this.integratedTo) / 2, new Map()];
      for (const pod of this.runningPods) {
        const cpu = this.cpuOf(pod, middle);
        pod.cpuSeconds += cpu * length;
        pod.requests += this.rpsOf(pod, middle) * length;
        used.set(pod.node, (used.get(pod.node) ?? 0) + cpu);
      }
      for (const [node, cpu] of used)
        if (cpu > node.cpuMilli) this.run.spoil(`${node.name} is saturated, and CPU contention is not played`);
      this.integratedTo = end;
    }
  }

  /** The initial pods have a full sample at 0:00. */
  sampleInitialPods() {
    for (const pod of this.runningPods)
      pod.sample = { cpu: Math.ceil(this.cpuOf(pod, 0)), rps: this.rpsOf(pod, 0), at: 0, window: SCRAPE_SECONDS };
  }

  scrape(t) {
    this.integrate(t);
    for (const pod of this.runningPods) {
      const window = this.integratedTo - pod.measuredFrom;
      if (!pod.sample && window < MIN_WINDOW_SECONDS) continue;
      const cpu = Math.ceil(pod.cpuSeconds / window - 1e-6);
      pod.sample = { cpu, rps: pod.requests / window, at: t, window: Math.round(window) };
      Object.assign(pod, { cpuSeconds: 0, requests: 0, measuredFrom: this.integratedTo });
    }
  }

  /** The API server says which pods the HPA's selector matches. */
  async serve(selector, shape) {
    const { cluster, ns, pods, t } = this.run;
    if (t < this.outageUntil) return 503;
    const { items } = await cluster.api('GET', `${pathOf('Pod', ns)}?labelSelector=${encodeURIComponent(selector)}`);
    return items
      .map(({ metadata }) => pods.get(metadata.uid))
      .filter((pod) => pod?.running && pod.sample)
      .map(shape);
  }

  /** For lib/hpa-rig.mjs. */
  get handler() {
    const { run } = this;
    return {
      podMetrics: (selector) =>
        this.serve(selector, ({ name, container, sample, app }) => ({
          pod: name,
          timestamp: run.t0 + sample.at,
          window: sample.window,
          containers: { [container.name]: { cpu: `${sample.cpu}m`, memory: `${app.memory ?? 0}` } },
        })),
      podsMetric: (_, selector) =>
        this.serve(selector, ({ name, sample }) => ({ pod: name, value: `${Math.round(sample.rps * 1000)}m` })),
      onScaleRead: () => {},
      onScaleWrite: (replicas, code) => run.note(`HPA writes ${replicas} (${code})`),
      onStatus: ({ desiredReplicas, currentMetrics }) =>
        run.note(`HPA wants ${desiredReplicas} from ${JSON.stringify(currentMetrics)}`),
    };
  }
}
