import { STATIC_POD } from '../../gke/system-pods';
import { API_VERSIONS, isSimulatedKind, KIND_NAMES } from '../../kube/kinds';
import { REPLICA_SET_OWNERS } from '../../kube/manifests';
import { nearestName } from '../../kube/schema/nearest';
import { fieldsAt, isFields } from '../../kube/schema/plain-data';
import { SYSTEM_NAMESPACE } from '../../kube/well-known';
import { injectsSidecars } from '../cluster-import/injected-sidecars';
import { defaultClassOf } from './namespace-class';
import type { ObjectName, Remark } from './notes';
import { keyOf, nameBeside, textOf, type SourceObject } from './objects';

// Decides which objects are not imported, and why.

/** These and their groups have no bearing on scheduling or scaling. Any other kind might. */
const IRRELEVANT_KINDS = new Set(
  `Service ServiceAccount ConfigMap Secret Namespace Endpoints EndpointSlice Event Lease ControllerRevision Ingress
  IngressClass NetworkPolicy Role RoleBinding ClusterRole ClusterRoleBinding PodSecurityPolicy CustomResourceDefinition
  TriggerAuthentication ClusterTriggerAuthentication BackendConfig FrontendConfig ManagedCertificate Certificate Issuer
  ClusterIssuer ExternalSecret SealedSecret SecretStore ClusterSecretStore SecretProviderClass ServiceMonitor PodMonitor
  PodMonitoring ClusterPodMonitoring PrometheusRule Gateway GatewayClass HTTPRoute GRPCRoute VirtualService
  DestinationRule ServiceEntry PeerAuthentication AuthorizationPolicy HealthCheckPolicy APIService`.split(/\s+/),
);

const LONGEST_OWNER_CHAIN = 8;

export type ObjectIndex = ReadonlyMap<string, SourceObject>;

function ownerOf({ raw }: SourceObject): ObjectName | null {
  const { ownerReferences } = fieldsAt(raw, 'metadata');
  const references = Array.isArray(ownerReferences) ? ownerReferences.filter(isFields) : [];
  const reference = references.find(({ controller }) => controller === true) ?? references[0];
  return reference ? nameBeside(raw, reference.kind, reference.name) : null;
}

/** Derives a pod's workload from its ReplicaSet's name, even if the ReplicaSet was not exported. */
function workloadBehind(owner: ObjectName, index: ObjectIndex): SourceObject | undefined {
  if (owner.kind !== 'ReplicaSet') return undefined;
  const name = owner.name.replace(/-[a-z0-9]+$/, '');
  return REPLICA_SET_OWNERS.map((kind) => index.get(keyOf({ kind, name }))).find(Boolean);
}

/** The topmost owner in the input that represents the object. An object created by an operator represents itself. */
function foldingOwner(source: SourceObject, index: ObjectIndex): ObjectName | null {
  let top: ObjectName | null = null;
  let current = source;
  for (let step = 0; step < LONGEST_OWNER_CHAIN; step++) {
    const owner = ownerOf(current);
    const next = owner && (index.get(keyOf(owner)) ?? workloadBehind(owner, index));
    if (!next) return top;
    if (isSimulatedKind(next.object.kind)) top = next.object;
    current = next;
  }
  return null;
}

function isFinished({ raw }: SourceObject): boolean {
  const { phase, completionTime, conditions } = fieldsAt(raw, 'status');
  if (raw.kind === 'Pod') return phase === 'Succeeded' || phase === 'Failed';
  const hasFailed = Array.isArray(conditions) && conditions.some((condition) => fieldsAt(condition).type === 'Failed');
  return raw.kind === 'Job' && (hasFailed || Boolean(completionTime));
}

const groupOf = (apiVersion: string): string => (apiVersion.includes('/') ? apiVersion.replace(/\/.*/s, '') : '');

/** Other projects reuse the names of kinds: OpenKruise has a StatefulSet, Volcano a Job. */
function isBuiltIn({ raw }: SourceObject): boolean {
  const group = groupOf(textOf(raw.apiVersion) ?? '');
  return !group.includes('.') || Object.values(API_VERSIONS).some((version) => groupOf(version) === group);
}

/** Null for an object that goes on to validation. That includes a misspelt kind, which is refused there. */
export function reasonToLeaveOut(source: SourceObject, index: ObjectIndex): Remark | null {
  const { kind } = source.object;
  const folding = foldingOwner(source, index);
  if (folding) return { code: 'folded', values: { owner: `${folding.kind} ${folding.name}` } };
  if (kind === 'Namespace' && injectsSidecars(source.raw)) return { code: 'namespace-injects', values: {} };
  if (kind === 'Namespace' && defaultClassOf(source.raw)) return { code: 'namespace-class', values: {} };
  const isKnative = textOf(source.raw.apiVersion)?.startsWith('serving.knative.dev/');
  if (IRRELEVANT_KINDS.has(kind) && !isKnative) return { code: 'irrelevant-kind', values: {} };
  if (!isBuiltIn(source) || !(isSimulatedKind(kind) || nearestName(kind, KIND_NAMES))) {
    return { code: 'unsimulated-kind', values: {} };
  }
  const hook = textOf(fieldsAt(source.raw, 'metadata', 'annotations')['helm.sh/hook']);
  if (hook && (kind === 'Pod' || kind === 'Job' || hook.includes('test')))
    return { code: 'helm-hook', values: { hook } };
  if (isFinished(source)) return { code: 'finished', values: {} };
  const owner = kind === 'Pod' ? ownerOf(source) : null;
  // Every simulated node has this pod already.
  if (owner?.kind === 'Node' && source.object.name.startsWith(`${SYSTEM_NAMESPACE}/${STATIC_POD}-`))
    return { code: 'folded', values: { owner: `Node ${owner.name.replace(/.*\//, '')}` } };
  return owner && { code: 'owner-absent', values: { owner: `${owner.kind} ${owner.name}` } };
}
