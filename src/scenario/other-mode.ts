import { omit, pick, pickBy } from 'es-toolkit';
import { autopilotClassOf, selectedValue, selectsSpot } from '../gke/autopilot-classes';
import { defaultTolerationsOf, gpuOf, nodeShape } from '../gke/node-shape';
import type { Manifest } from '../kube/kinds';
import { isWorkload, podTemplateOf } from '../kube/manifests';
import { findUntoleratedTaint, matchesNodeAffinity } from '../kube/node-affinity';
import type { PodSpec } from '../kube/objects/pod';
import { podAmount } from '../kube/requests';
import { GPU_RESOURCE, isSystemKey, LABEL } from '../kube/well-known';
import { tagChange, type Action } from './actions';
import { autopilotProblemsOf } from './autopilot-actions';
import { declaredPools, DEFAULT_MACHINE_TYPE, withDefaultSettings, type ClusterSpec } from './cluster-spec';
import { withAssumedPools } from './import/assumed-pool';
import { RULES } from './import/pod-demands';
import type { Scenario } from './scenario';

const SHARED_SETTINGS = ['region', 'rules', 'kubernetesVersion', 'zones', 'systemPods', 'parameters'] as const;

/** Changes the spec in place. */
function dropSelectors(spec: PodSpec, isDropped: (key: string) => boolean): void {
  spec.nodeSelector = pickBy(spec.nodeSelector ?? {}, (_, key) => !isDropped(key)) as PodSpec['nodeSelector'];
  const nodeAffinity = spec.affinity?.nodeAffinity;
  const terms = nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? [];
  for (const term of terms) term.matchExpressions = term.matchExpressions?.filter(({ key }) => !isDropped(key));
  // A term without requirements would match no node.
  if (terms.some(({ matchExpressions }) => !matchExpressions?.length))
    delete nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
}

function select(spec: PodSpec, key: string, value: string): void {
  if (selectedValue(spec, key) === undefined) spec.nodeSelector = { ...spec.nodeSelector, [key]: value };
}

/** What a pod got by naming a pool, or by having no other, it now selects itself: Spot, Arm and its GPU. */
function adaptToAutopilot(spec: PodSpec, cluster: ClusterSpec): void {
  const { zones, autoProvisioning } = withDefaultSettings(cluster);
  const admitted = { ...spec, tolerations: [...(spec.tolerations ?? []), ...defaultTolerationsOf(spec)] };
  const homes = declaredPools(cluster).flatMap((pool) => {
    const config = { machineType: DEFAULT_MACHINE_TYPE, ...pool };
    const shapes = (pool.zones ?? zones).map((zone) => nodeShape(config, zone, RULES));
    const shape = shapes.find(
      ({ labels, taints }) =>
        matchesNodeAffinity(spec, { name: '', labels }) && !findUntoleratedTaint(admitted, taints),
    );
    return shape ? [{ spot: pool.spot, gpu: gpuOf(config), isArm: shape.labels[LABEL.arch] === 'arm64' }] : [];
  });
  const isTolerated = (key: string): boolean => spec.tolerations?.some((each) => each.key === key) ?? false;
  const isOwnedByPool = (key: string): boolean =>
    key === LABEL.nodePool ||
    key === LABEL.hostname ||
    key === LABEL.preemptible ||
    (!isSystemKey(key) && !isTolerated(key));
  // Auto-provisioning could give a pod that selects nothing other nodes too.
  const isConfined = !autoProvisioning || spec.nodeSelector !== undefined || spec.affinity?.nodeAffinity !== undefined;
  dropSelectors(spec, isOwnedByPool);
  if (homes.length === 0 || !isConfined) return;
  if (homes.every(({ spot }) => spot)) select(spec, LABEL.spot, 'true');
  if (homes.every(({ isArm }) => isArm)) select(spec, LABEL.arch, 'arm64');
  const gpu = homes.find((home) => home.gpu)?.gpu;
  if (gpu && podAmount(spec, 'requests', GPU_RESOURCE) > 0) select(spec, LABEL.accelerator, gpu.type);
}

/** A built-in class becomes its machine family, and Spot gets the toleration that Autopilot added. */
function adaptToStandard(spec: PodSpec): void {
  const computeClass = autopilotClassOf(spec, 'autopilot');
  if (!computeClass) return;
  const isSpot = selectsSpot(spec);
  dropSelectors(spec, (key) => key === LABEL.computeClass);
  const { family = 'e2' } = computeClass.billing ?? {};
  if (family !== 'e2') select(spec, LABEL.machineFamily, family);
  if (computeClass.name.includes('-arm')) select(spec, LABEL.arch, 'arm64');
  if (!isSpot) return;
  select(spec, LABEL.spot, 'true');
  spec.tolerations = [...(spec.tolerations ?? []), { key: LABEL.spot, operator: 'Exists', effect: 'NoSchedule' }];
}

function adapted(manifest: Manifest, adapt: (spec: PodSpec) => void): Manifest {
  if (!isWorkload(manifest) || manifest.kind === 'DaemonSet') return manifest;
  const copy = structuredClone(manifest);
  const { spec } = podTemplateOf(copy);
  adapt(spec);
  if (Object.keys(spec.nodeSelector ?? {}).length === 0) delete spec.nodeSelector;
  return copy;
}

/** Null for an action on a pool or node, which the other cluster does not have. */
function carriedOver(action: Action, adapt: (spec: PodSpec) => void): Action | null {
  const { kind, body } = tagChange(action);
  if (kind === 'apply') return { ...action, apply: adapted(body, adapt) };
  if (kind === 'upgrade') return { ...action, upgrade: {} };
  if (kind === 'stockout') return { ...action, stockout: omit(body, ['pool']) };
  if (kind === 'cluster') {
    const shared = pickBy(body, (_, key) => SHARED_SETTINGS.some((setting) => setting === key));
    return Object.keys(shared).length > 0 ? { ...action, cluster: shared } : null;
  }
  const namesNodes = ('pool' in body && body.pool !== undefined) || ('node' in body && body.node !== undefined);
  return namesNodes || autopilotProblemsOf(action).length > 0 ? null : action;
}

function autopilotCluster(cluster: ClusterSpec): ClusterSpec {
  const poolZones = [...new Set(cluster.nodePools?.flatMap((pool) => pool.zones ?? []))];
  const zones = poolZones.length > 0 && cluster.nodePools?.every((pool) => pool.zones) ? poolZones : cluster.zones;
  return { mode: 'autopilot', ...pick(cluster, SHARED_SETTINGS), ...(zones && { zones }) };
}

/** Pools that suit the workloads, as an import makes them, and auto-provisioning for whatever outgrows those. */
const standardCluster = (cluster: ClusterSpec, manifests: Manifest[]): ClusterSpec => ({
  ...withAssumedPools(pick(cluster, SHARED_SETTINGS), manifests),
  autoProvisioning: true,
});

/**
 * The same workloads and traffic on Autopilot, or on Standard if the scenario is on Autopilot. `dropped` counts the
 * actions that could not be kept.
 */
export function inOtherMode(given: Scenario): { scenario: Scenario; dropped: number } {
  const { cluster } = given;
  const toAutopilot = cluster.mode !== 'autopilot';
  const adapt = toAutopilot ? (spec: PodSpec): void => adaptToAutopilot(spec, cluster) : adaptToStandard;
  const manifests = given.manifests.map((manifest) => adapted(manifest, adapt));
  const timeline = given.timeline.flatMap((action) => carriedOver(action, adapt) ?? []);
  const scenario = {
    ...omit(given, ['lesson', 'challenge']),
    cluster: toAutopilot ? autopilotCluster(cluster) : standardCluster(cluster, manifests),
    apps: Object.fromEntries(Object.entries(given.apps).map(([app, spec]) => [app, omit(spec, ['startOn'])])),
    timeline,
    expect: [],
    manifests,
  };
  return { scenario, dropped: given.timeline.length - timeline.length };
}
