import { placePod, unplacePod, type PodShape } from '../../../../src/engine/cluster/placement';
import { checkEligibility } from '../../../../src/engine/scheduler/node-filters';
import { Snapshot } from '../../../../src/engine/scheduler/snapshot';
import type { Taint } from '../../../../src/kube/taints';
import { TAINT } from '../../../../src/kube/well-known';
import { instanceOf, named, shapeOf, type StandInNode, type StandInPod } from './objects';
import type { Counts, RecordedCase, RecordedGroup, RecordedNode, ScriptStep } from './recorded';

/** What happened in one second. Lists of nodes and counts of pods are both kept as counts by name. */
export type SecondRecord = Partial<
  Record<'startEmpty' | 'startDrain' | 'evicted' | 'deleted' | 'aborted' | 'increase' | 'registered' | 'bound', Counts>
>;

/** The minimal test environment in which the cases were recorded. It is not Kubernetes. */
export class StandInCluster {
  time = 0;
  revision = 0;
  nodes: StandInNode[] = [];
  unregistered: StandInNode[] = [];
  pending: StandInPod[] = [];
  readonly happenings = new Map<number, SecondRecord>();
  readonly daemonSets: PodShape[];
  readonly mirrorPods: PodShape[];
  readonly budgets: NonNullable<RecordedCase['podDisruptionBudgets']>;
  private readonly workloads: { name: string; shape: PodShape }[];
  private readonly nodesCreated = new Map<RecordedGroup, number>();
  private script: ScriptStep[];
  private stopping: { pod: StandInPod; goneAt: number }[] = [];
  private podsCreated = 0;

  constructor(readonly recorded: RecordedCase) {
    this.workloads = recorded.workloads.map((workload) => ({ name: workload.name, shape: shapeOf(workload) }));
    this.daemonSets = (recorded.daemonSets ?? []).map((workload) => shapeOf(workload, 'DaemonSet'));
    this.mirrorPods = (recorded.mirrorPods ?? []).map((workload) => shapeOf(workload, 'Node'));
    this.budgets = structuredClone(recorded.podDisruptionBudgets ?? []);
    this.script = recorded.script ?? [];
    for (const node of recorded.nodes) this.addInitialNode(node);
    for (const group of recorded.nodeGroups) this.order(group, group.targetSize - this.instancesOf(group).length);
    for (const { workload, count, ageSeconds = 60, nominatedNodeName } of recorded.pending ?? []) {
      for (const pod of this.addPods(workload, count, -ageSeconds)) pod.nominatedNode = nominatedNodeName ?? null;
    }
  }

  note(kind: keyof SecondRecord, name: string, count = 1): void {
    const now = this.happenings.get(this.time) ?? {};
    now[kind] = { ...now[kind], [name]: (now[kind]?.[name] ?? 0) + count };
    this.happenings.set(this.time, now);
    this.revision++;
  }

  instancesOf(group: RecordedGroup): StandInNode[] {
    return [...this.nodes, ...this.unregistered].filter((node) => node.group === group);
  }

  order(group: RecordedGroup, count: number): void {
    const readyAt = group.neverProvisions ? Infinity : this.time + (group.provisionSeconds ?? 60);
    for (let left = count; left > 0; left--) {
      const index = this.nodesCreated.get(group) ?? 0;
      this.nodesCreated.set(group, index + 1);
      this.unregistered.push(instanceOf(group, `${group.name}-new${index}`, readyAt));
    }
  }

  setTaint(node: StandInNode, taint: Taint, present: boolean): void {
    node.taints = [...node.taints.filter(({ key }) => key !== taint.key), ...(present ? [taint] : [])];
    this.touch(node);
  }

  /** The pod goes after `seconds`, and its replacement is pending at once. */
  stopPod(pod: StandInPod, seconds: number): void {
    pod.deletedAt = this.time;
    for (const node of this.nodes) if (node.pods.includes(pod)) this.touch(node);
    this.stopping.push({ pod, goneAt: this.time + seconds });
    if (pod.shape.owner) this.pending.push({ ...this.createPod(pod.shape, this.time), replacement: true });
    this.removeStoppedPods();
  }

  removeStoppedPods(): void {
    if (this.stopping.length === 0) return;
    const gone = new Set(this.stopping.filter(({ goneAt }) => goneAt <= this.time).map(({ pod }) => pod));
    this.stopping = this.stopping.filter(({ pod }) => !gone.has(pod));
    this.removePods((pod) => gone.has(pod));
  }

  /** The steps between the deletion work and the scan. */
  prepareScan(): void {
    for (const step of this.script) if (step.at <= this.time) this.applyStep(step);
    this.script = this.script.filter(({ at }) => at > this.time);
    for (const node of this.unregistered.filter(({ readyAt }) => readyAt <= this.time)) {
      this.register(node, this.time, this.daemonSets);
      this.note('registered', node.name);
    }
    this.unregistered = this.unregistered.filter(({ state }) => state === 'booting');
    if (this.pending.length > 0) this.bindPendingPods();
  }

  private touch(node: StandInNode): void {
    node.revision++;
    this.revision++;
  }

  private createPod(shape: PodShape, createdAt: number): StandInPod {
    const name = `${shape.app}-${this.podsCreated++}`;
    this.revision++;
    return { name, shape, createdAt, startedAt: null, deletedAt: null, nominatedNode: null, replacement: false };
  }

  private addPods(workload: string, count: number, createdAt: number, node?: StandInNode): StandInPod[] {
    const pods = Array.from({ length: count }, () => this.createPod(named(this.workloads, workload).shape, createdAt));
    if (node) for (const pod of pods) placePod(node, pod);
    else this.pending.push(...pods);
    return pods;
  }

  private removePods(matches: (pod: StandInPod, node?: StandInNode) => boolean): void {
    for (const node of this.nodes) {
      for (const pod of node.pods.filter((other) => matches(other, node))) {
        unplacePod(node, pod);
        this.revision++;
      }
    }
    this.pending = this.pending.filter((pod) => !matches(pod));
  }

  private register(node: StandInNode, time: number, daemonSets: readonly PodShape[]): void {
    const admitted = daemonSets.filter((shape) => checkEligibility(shape, node) === null);
    for (const shape of [...admitted, ...this.mirrorPods]) placePod(node, this.createPod(shape, time));
    node.state = 'ready';
    node.stateChangedAt = time;
    this.nodes.push(node);
  }

  private setReady(node: StandInNode, ready: boolean, time: number): void {
    node.state = ready ? 'ready' : 'notReady';
    node.stateChangedAt = time;
    this.setTaint(node, { key: TAINT.notReady, effect: 'NoSchedule' }, !ready);
  }

  private addInitialNode(recorded: RecordedNode): void {
    const { name, nodeGroup, pods = {}, ready = true, ageSeconds = 3600, withoutDaemonSets = [] } = recorded;
    const node = instanceOf(named(this.recorded.nodeGroups, nodeGroup), name, -ageSeconds, recorded.allocatable);
    const runs = ({ app }: PodShape): boolean => !withoutDaemonSets.includes(app);
    this.register(node, -ageSeconds, this.daemonSets.filter(runs));
    for (const [workload, count] of Object.entries(pods)) this.addPods(workload, count, -ageSeconds, node);
    node.annotations = recorded.annotations ?? {};
    node.unschedulable = recorded.unschedulable ?? false;
    this.setTaint(node, { key: TAINT.unschedulable, effect: 'NoSchedule' }, node.unschedulable);
    this.setReady(node, ready, -ageSeconds);
  }

  private applyStep({ at, addPods, removePods, setNode, setPdb }: ScriptStep): void {
    const nodeName = addPods?.nodeName ?? removePods?.nodeName ?? setNode?.name;
    const node = this.nodes.find(({ name }) => name === nodeName);
    if (nodeName !== undefined && !node) return;
    if (addPods) this.addPods(addPods.workload, addPods.count, at, node);
    if (removePods) this.removePods((pod, host) => pod.shape.app === removePods.workload && (!node || host === node));
    if (node && setNode?.annotations) node.annotations = setNode.annotations;
    if (node && setNode?.ready !== undefined) this.setReady(node, setNode.ready, at);
    if (setPdb) named(this.budgets, setPdb.name).disruptionsAllowed = setPdb.disruptionsAllowed;
    this.revision++;
  }

  private bindPendingPods(): void {
    const isSoftTainted = ({ taints }: StandInNode): boolean =>
      taints.some(({ key }) => key === TAINT.deletionCandidate);
    const preferred = this.nodes.toSorted((a, b) => Number(isSoftTainted(a)) - Number(isSoftTainted(b)));
    const snapshot = new Snapshot<StandInNode>();
    for (const { shape } of this.workloads) {
      for (const pod of this.pending.filter((other) => other.shape === shape)) {
        const node = snapshot.reset(preferred).nodes.find((other) => snapshot.fits(shape, other))?.source;
        if (!node) break;
        placePod(node, pod);
        this.pending = this.pending.filter((other) => other !== pod);
        this.note('bound', `${shape.app}@${node.name}`);
      }
    }
  }
}
