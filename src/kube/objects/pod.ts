import { toMilli, type Quantity } from '../quantity';
import { allContainers } from '../requests';
import {
  blankable,
  countField,
  integerField,
  isLabelKey,
  nameField,
  quantityField,
  shortNameField,
  switchField,
  textField,
} from '../schema/fields';
import { nearestName } from '../schema/nearest';
import { isSame } from '../schema/plain-data';
import { broken, malformed, REQUIRED } from '../schema/problem';
import { condensed, IGNORED, ignored, unsimulated } from '../schema/prune';
import { noDuplicates, ruled, type Report } from '../schema/rules';
import { z } from '../schema/zod';
import { GPU_RESOURCE, GVISOR, LABEL } from '../well-known';
import { withoutEmptyHooks, lifecycleFields } from './lifecycle';
import { strictLabelsField, templateMetadataField } from './metadata';
import { affinityField, spreadField, tolerationField } from './placement';
import { claimSources } from './storage';

export const DEFAULT_GRACE_SECONDS = 30;

/** Keyed by resource name: `cpu`, `memory`, `nvidia.com/gpu`, ... */
export type ResourceList = Record<string, Quantity>;

const STANDARD_RESOURCES = ['cpu', 'memory', 'ephemeral-storage'];

export function checkResourceNames(resources: ResourceList, report: Report): void {
  for (const name of Object.keys(resources)) {
    const isStandard = STANDARD_RESOURCES.includes(name) || name.startsWith('hugepages-');
    if (isLabelKey(name) && (isStandard || name.includes('/'))) continue;
    const meant = /^gpus?$/i.test(name) ? GPU_RESOURCE : nearestName(name, STANDARD_RESOURCES);
    report(malformed(name, 'resourceName', meant ? [meant] : []), name);
  }
}

export const quantitiesField: z.ZodType<ResourceList> = z.object({}).catchall(quantityField);

export const resourceListField = ruled(quantitiesField, checkResourceNames);

/** Such as a GPU: it cannot be shared or over-committed. */
const isExtended = (resource: string): boolean => resource.includes('/') && !resource.includes('kubernetes.io/');

const resourcesFields = z
  .strictObject({ requests: resourceListField, limits: resourceListField, ...unsimulated('claims') })
  .partial();

function checkResources({ requests = {}, limits = {} }: ResourceRequirements, report: Report): void {
  for (const [resource, limit] of Object.entries(limits)) {
    if (isExtended(resource) && toMilli(limit) % 1000 !== 0) report(malformed(limit, 'integer'), 'limits', resource);
  }
  for (const [resource, request] of Object.entries(requests)) {
    const limit = limits[resource];
    if (isExtended(resource) || resource.startsWith('hugepages-')) {
      const isEqual = limit !== undefined && toMilli(limit) === toMilli(request);
      if (!isEqual) report(broken('limitMustEqualRequest'), 'requests', resource);
    } else if (limit !== undefined && toMilli(request) > toMilli(limit)) {
      const values = { request: String(request), limit: String(limit) };
      report({ code: 'request-above-limit', values }, 'requests', resource);
    }
  }
}

const resourcesField = ruled(resourcesFields, checkResources);

const portField = z.strictObject({
  containerPort: z.int().min(1).max(65_535),
  hostPort: z.int().min(0).max(65_535).optional(),
  hostIP: z.string().optional(),
  protocol: blankable(z.enum(['TCP', 'UDP', 'SCTP'])),
  ...ignored('name'),
});

const containerFields = z.strictObject({
  name: shortNameField,
  image: textField.optional(),
  resources: resourcesField.optional(),
  ports: z.array(portField).optional(),
  ...lifecycleFields,
  /** `Always` on an init container makes it a sidecar. */
  restartPolicy: z.enum(['Always']).optional(),
  ...unsimulated('restartPolicyRules'),
  ...ignored(`command args workingDir env envFrom volumeMounts volumeDevices terminationMessagePath
      terminationMessagePolicy imagePullPolicy securityContext stdin stdinOnce tty`),
});

const containerField = containerFields.overwrite(withoutEmptyHooks);

const volumeField = z
  .object({
    name: shortNameField,
    emptyDir: z.strictObject({ medium: z.string().optional(), ...ignored('sizeLimit') }).optional(),
    hostPath: (z.strictObject(ignored('path type')) as z.ZodType<{ path?: string }>).optional(),
    ...claimSources,
    ...unsimulated('gcePersistentDisk'),
  })
  .catchall(IGNORED);

/** A local volume can keep a node from being removed, and a claim can tie a pod to a zone. */
function withSimulatedVolumesOnly(spec: PodSpec): PodSpec {
  spec.volumes = spec.volumes?.filter(
    (each) => each.emptyDir ?? each.hostPath ?? each.persistentVolumeClaim ?? each.ephemeral,
  );
  if (!spec.volumes?.length) delete spec.volumes;
  return spec;
}

/** Only a host port matters to scheduling. On the host's network, every port is one. */
function withHostPortsOnly(spec: PodSpec): PodSpec {
  if (!spec.hostNetwork) delete spec.hostNetwork;
  for (const container of allContainers(spec)) {
    if (spec.hostNetwork) for (const port of container.ports ?? []) port.hostPort ||= port.containerPort;
    container.ports = container.ports?.filter(({ hostPort }) => hostPort);
    if (!container.ports?.length) delete container.ports;
  }
  return spec;
}

/** What the RuntimeClass adds at admission. */
function withSandboxScheduling(spec: PodSpec): PodSpec {
  if (!spec.runtimeClassName) return spec;
  const { nodeSelector, tolerations = [] } = spec;
  const toleration = { key: LABEL.sandbox, operator: 'Equal', value: GVISOR, effect: 'NoSchedule' } as const;
  spec.nodeSelector = { ...nodeSelector, [LABEL.sandbox]: GVISOR };
  if (!tolerations.some((each) => isSame(each, toleration))) spec.tolerations = [...tolerations, toleration];
  return spec;
}

function checkContainerNames({ containers, initContainers = [] }: PodSpec, report: Report): void {
  const names = [...containers, ...initContainers].map(({ name }) => name);
  noDuplicates(names, report, (index) =>
    index < containers.length ? ['containers', index, 'name'] : ['initContainers', index - containers.length, 'name'],
  );
}

export const preemptionPolicyField = z.enum(['PreemptLowerPriority', 'Never']);

const podFields = z.strictObject({
  containers: z.array(containerField).min(1),
  initContainers: z.array(containerField).optional(),
  resources: resourcesField.optional(),
  nodeName: blankable(nameField),
  nodeSelector: strictLabelsField.optional(),
  affinity: affinityField.optional(),
  tolerations: z.array(tolerationField).optional(),
  topologySpreadConstraints: spreadField.optional(),
  priority: integerField.optional(),
  priorityClassName: blankable(nameField),
  preemptionPolicy: preemptionPolicyField.optional(),
  restartPolicy: z.enum(['Always', 'OnFailure', 'Never']).optional(),
  terminationGracePeriodSeconds: countField.optional(),
  volumes: z.array(volumeField).optional(),
  hostNetwork: switchField.optional(),
  ...unsimulated('schedulerName', 'default-scheduler', ''),
  runtimeClassName: condensed(z.literal(GVISOR).optional(), (name, nameAsUnsimulated) => {
    if (name === GVISOR || name === null) return name;
    if (name !== '') nameAsUnsimulated();
    return undefined;
  }),
  ...unsimulated('overhead schedulingGates readinessGates resourceClaims activeDeadlineSeconds workloadRef', ''),
  ...ignored(`ephemeralContainers dnsPolicy dnsConfig serviceAccountName serviceAccount automountServiceAccountToken
      hostPID hostIPC hostUsers shareProcessNamespace securityContext imagePullSecrets hostname hostnameOverride
      subdomain hostAliases enableServiceLinks setHostnameAsFQDN os`),
});

type RestartPolicy = NonNullable<PodSpec['restartPolicy']>;

export function podSpecField(restartPolicies: readonly RestartPolicy[]): z.ZodType<PodSpec> {
  const fields: z.ZodType<PodSpec> = podFields.extend({ restartPolicy: z.enum(restartPolicies).optional() });
  const kept = fields.overwrite(withSimulatedVolumesOnly).overwrite(withHostPortsOnly).overwrite(withSandboxScheduling);
  return ruled(kept, (spec, report) => {
    checkContainerNames(spec, report);
    // The default is Always, which a Job does not allow.
    if (!spec.restartPolicy && !restartPolicies.includes('Always')) report(REQUIRED, 'restartPolicy');
  });
}

export function podTemplateField(restartPolicies: readonly RestartPolicy[]): z.ZodType<PodTemplate> {
  return z.strictObject({ metadata: templateMetadataField.optional(), spec: podSpecField(restartPolicies) });
}

export type ResourceRequirements = z.infer<typeof resourcesFields>;
export type Container = z.infer<typeof containerFields>;
export type PodSpec = z.infer<typeof podFields>;

export interface PodTemplate {
  metadata?: z.infer<typeof templateMetadataField>;
  spec: PodSpec;
}
