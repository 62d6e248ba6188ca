// One scenario, in a namespace and on nodes of its own. Scalescope is asked only for the nodes' labels and room.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { loadAll } from 'js-yaml';
import { startRun } from '../../../src/engine/simulation.ts';
import { toSeconds } from '../../../src/kube/duration.ts';
import { toMilli } from '../../../src/kube/quantity.ts';
import { listObjects } from '../../../src/kubectl/objects.ts';
import { parseScenario } from '../../../tests/support/run.ts';
import { until } from '../lib/util.mjs';
import { ACTIONS } from './actions.mjs';
import { pathOf } from './api.mjs';
import { APP_ANNOTATION, Kubelet } from './kubelet.mjs';
import { Metrics, SCRAPE_SECONDS } from './metrics.mjs';
import { observe } from './observe.mjs';

/** A Job is created this long before 0:00, so that its pods are running by then and its deadline is not early. */
export const JOB_LEAD_SECONDS = 3;
const CREATED_AT = { Job: -JOB_LEAD_SECONDS, CronJob: 0.3, HorizontalPodAutoscaler: 0.3 };

export class Run {
  pods = new Map();
  nodes = new Map();
  /** The workloads and Jobs as the API server has them, by `KIND/NAME`. */
  objects = new Map();
  notes = [];
  /** Why the recording cannot be trusted. */
  faults = new Set();
  t0 = Infinity;
  #beforeStart = [];

  constructor(file) {
    const text = readFileSync(file, 'utf8');
    const documents = loadAll(text);
    this.ns = basename(file, '.yaml');
    this.spec = documents.find(({ kind }) => kind === 'Scenario').spec;
    this.manifests = documents.filter(({ kind }) => kind !== 'Scenario');
    this.workloads = this.manifests.filter(({ kind }) => /Deployment|StatefulSet|Job/.test(kind));
    this.nodeObjects = listObjects(startRun({ ...parseScenario(text), timeline: [] }), ['nodes']);
    this.recording = { until: toSeconds(this.spec.duration), series: {}, statuses: {} };
    this.metrics = new Metrics(this);
    this.kubelet = new Kubelet(this);
    for (const { at: _, ...change } of this.spec.timeline ?? []) {
      const [verb] = Object.keys(change);
      if (verb !== 'load' && !ACTIONS[verb]) throw new Error(`${file}: the recorder cannot play "${verb}"`);
    }
  }

  /** Seconds since 0:00. */
  get t() {
    return Date.now() / 1000 - this.t0;
  }

  note(text) {
    if (this.t >= 0) this.notes.push(`${this.t.toFixed(1)} ${text}`);
  }

  spoil(why) {
    if (this.t <= this.recording.until) this.faults.add(why);
  }

  after(seconds, step) {
    const attempt = () =>
      Promise.resolve()
        .then(step)
        .catch((error) => this.spoil(error.message));
    setTimeout(() => void attempt(), Math.max(0, seconds * 1000));
  }

  at(t, step) {
    if (this.t0 === Infinity) this.#beforeStart.push([t, step]);
    else this.after(t - this.t, step);
  }

  nodeName(name) {
    return `${this.ns}-${name}`;
  }

  readyPods(app) {
    return [...this.pods.values()].filter((pod) => pod.appName === app && pod.ready && !pod.deleting).length;
  }

  async setUp(cluster) {
    this.cluster = cluster;
    const { ns } = this;
    await cluster.api('POST', '/api/v1/namespaces', { metadata: { name: ns } });
    for (const { metadata, spec, status } of this.nodeObjects) {
      const name = this.nodeName(metadata.name);
      const labels = { ...metadata.labels, 'kubernetes.io/hostname': name, run: ns };
      this.nodes.set(name, { name, labels, cpuMilli: toMilli(status.allocatable.cpu), images: new Set() });
      await cluster.api('POST', '/api/v1/nodes', { metadata: { name, labels }, spec, status });
    }
    for (const workload of this.workloads) {
      const { metadata, spec } = (workload.spec.jobTemplate ?? workload).spec.template;
      metadata.annotations = { ...metadata.annotations, [APP_ANNOTATION]: workload.metadata.name };
      spec.nodeSelector = { ...spec.nodeSelector, run: ns };
    }
    for (const manifest of this.manifests) {
      if (manifest.kind in CREATED_AT) this.at(CREATED_AT[manifest.kind], () => this.create(manifest));
      else await this.create(manifest);
    }
  }

  async create(manifest) {
    const { kind, metadata, spec } = manifest;
    const { api, request } = this.cluster;
    const path = pathOf(kind, this.ns);
    if (kind === 'CronJob') {
      // The scenario's 0:00 is on the hour, and the real one only on a whole minute.
      const step = Number(spec.schedule.match(/^\*\/(\d+) \* \* \* \*$/)[1]);
      const first = new Date(this.t0 * 1000).getUTCMinutes() % step;
      Object.assign(spec, { schedule: `${first}-59/${step} * * * *`, timeZone: 'Etc/UTC' });
    }
    // Scenarios may share a PriorityClass, which has no namespace.
    await (kind === 'PriorityClass' ? request : api)('POST', path, manifest);
    if (kind === 'ResourceQuota')
      await until('the quota', async () => (await api('GET', `${path}/${metadata.name}`)).status?.used, 120_000, 300);
    if (spec?.replicas)
      await until(`the pods of ${this.ns}`, () => this.readyPods(metadata.name) === spec.replicas, 180_000, 100);
  }

  start(t0) {
    this.t0 = t0;
    const { metrics, recording } = this;
    this.at(0, () => metrics.sampleInitialPods());
    for (const [t, step] of this.#beforeStart) this.at(t, step);
    for (let t = SCRAPE_SECONDS; t <= recording.until; t += SCRAPE_SECONDS) this.at(t, () => metrics.scrape(t));
    for (const { at, ...change } of this.spec.timeline ?? []) {
      const [[verb, details]] = Object.entries(change);
      if (verb === 'load') metrics.planLoad(toSeconds(at), details);
      else this.at(toSeconds(at), () => (this.note(JSON.stringify(change)), ACTIONS[verb](this, details)));
    }
    // Late in each second, so that what the controllers do at once is in it.
    for (let t = 0; t <= recording.until; t++) this.at(t + 0.9, () => observe(this, t));
  }
}
