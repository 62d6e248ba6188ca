import type { CaHost, CaNode, NodeGroup, Template } from '../../../../src/engine/ca/host';
import type { CaOptions } from '../../../../src/engine/ca/options';
import type { Budget, Budgets, PlaceablePod, PodShape } from '../../../../src/engine/cluster/placement';
import { DEFAULT_GRACE_SECONDS } from '../../../../src/kube/objects/pod';
import { matchesSelector } from '../../../../src/kube/selectors';
import type { Taint } from '../../../../src/kube/taints';
import { DEFAULT_NAMESPACE, TAINT } from '../../../../src/kube/well-known';
import { budgetsAmong } from '../budgets';
import type { StandInCluster } from './cluster';
import { optionsFromFlags } from './flags';
import { machineOf, named } from './objects';

const covers = ({ namespace, selector }: Omit<Budget, 'name' | 'disruptionsAllowed'>, shape: PodShape): boolean =>
  namespace === shape.namespace && matchesSelector(selector, shape.labels);

/** The autoscaler's interface to the test cluster. */
export class StandInHost implements CaHost {
  readonly options: CaOptions;

  constructor(private readonly cluster: StandInCluster) {
    this.options = optionsFromFlags(cluster.recorded.flags);
  }

  get time(): number {
    return this.cluster.time;
  }

  revision = (): number => this.cluster.revision;
  nodes = (): readonly CaNode[] => this.cluster.nodes;
  candidateGroups = (): NodeGroup[] => [];
  daemonSets = (): readonly PodShape[] => this.cluster.daemonSets;
  unschedulablePods = (): readonly PlaceablePod[] => this.cluster.pending;
  /** Taking ties in listed order always gives one of the recorded outcomes. */
  draw = (): number => 0;

  ownerReplicas({ shape }: PlaceablePod): number {
    const { nodes, pending } = this.cluster;
    return [...nodes.flatMap(({ pods }) => pods), ...pending].filter((pod) => pod.shape === shape).length;
  }

  groups(): NodeGroup[] {
    const { nodeGroups, priorities = {} } = this.cluster.recorded;
    return nodeGroups
      .filter(({ autoscaled = true }) => autoscaled)
      .map((group) => {
        const matched = Object.entries(priorities)
          .filter(([, patterns]) => patterns.some((pattern) => new RegExp(pattern).test(group.name)))
          .map(([priority]) => Number(priority));
        return {
          id: group.name,
          pool: group.name,
          zone: '',
          autoscaled: true,
          minSize: group.minSize,
          maxSize: group.maxSize,
          instances: this.cluster.instancesOf(group),
          version: '',
          locationPolicy: this.options.caLocationPolicy === 'BALANCED' ? 'BALANCED' : null,
          pricePerHour: group.pricePerHour ?? 0,
          priority: matched.length > 0 ? Math.max(...matched) : null,
        };
      });
  }

  groupIdOf(node: CaNode): string | null {
    return this.groups().find(({ instances }) => instances.includes(node))?.id ?? null;
  }

  cloudTemplate({ id }: NodeGroup): Template {
    const { recorded, mirrorPods } = this.cluster;
    return { ...machineOf(named(recorded.nodeGroups, id)), shapes: mirrorPods, copiedFrom: null };
  }

  budgets(): Budgets {
    return budgetsAmong(this.listBudgets());
  }

  private listBudgets(): Budget[] {
    return this.cluster.budgets.map(({ name, namespace = DEFAULT_NAMESPACE, selector, disruptionsAllowed }) => {
      const unbound = this.cluster.pending.filter(
        (pod) => pod.replacement && covers({ namespace, selector }, pod.shape),
      );
      return { name, namespace, selector, disruptionsAllowed: disruptionsAllowed - unbound.length };
    });
  }

  increase({ id }: NodeGroup, count: number): void {
    this.cluster.order(named(this.cluster.recorded.nodeGroups, id), count);
    this.cluster.note('increase', id, count);
  }

  setTaint({ name }: CaNode, taint: Taint, present: boolean): void {
    this.cluster.setTaint(named(this.cluster.nodes, name), taint, present);
    if (taint.key === TAINT.toBeDeleted && !present) this.cluster.note('aborted', name);
  }

  evict({ name, shape }: PlaceablePod, maxGraceSeconds: number): boolean {
    const { cluster } = this;
    if (this.listBudgets().some((budget) => covers(budget, shape) && budget.disruptionsAllowed < 1)) return false;
    const { shutdownSeconds = 0, terminationGracePeriodSeconds = DEFAULT_GRACE_SECONDS } = named(
      cluster.recorded.workloads,
      shape.app,
    );
    const pod = named(
      cluster.nodes.flatMap(({ pods }) => pods),
      name,
    );
    cluster.stopPod(pod, Math.min(shutdownSeconds, terminationGracePeriodSeconds, maxGraceSeconds));
    cluster.note('evicted', shape.app);
    return true;
  }

  deleteInstance(node: CaNode): void {
    const { cluster } = this;
    cluster.nodes = cluster.nodes.filter((other) => other !== node);
    cluster.unregistered = cluster.unregistered.filter((other) => other !== node);
    cluster.note('deleted', node.name);
  }
}
