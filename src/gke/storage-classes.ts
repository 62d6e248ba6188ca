import { allowsManyNodes, type PersistentVolume, type StorageClass } from '../kube/claims';
import { API_VERSIONS } from '../kube/kinds';
import type { NodeSelectorTerm } from '../kube/objects/placement';
import type { ClaimSpec } from '../kube/objects/storage';
import type { LabelRequirement } from '../kube/selectors';
import { ANNOTATION, LABEL } from '../kube/well-known';
import { familiesRefusing } from './disks';
import { canonicalLabel } from './node-labels';

export const DISK_DRIVER = 'pd.csi.storage.gke.io';
export const DISK_ZONE_LABEL = 'topology.gke.io/zone';
export const DEFAULT_CLASS = 'standard-rwo';
const IN_TREE_DRIVER = 'kubernetes.io/gce-pd';
const FILESTORE_DRIVER = 'filestore.csi.storage.gke.io';
const NO_PROVISIONER = 'kubernetes.io/no-provisioner';
/** Manifests written for another cloud have zonal disks too. */
const DISK_DRIVERS = [DISK_DRIVER, IN_TREE_DRIVER, 'ebs.csi.aws.com', 'kubernetes.io/aws-ebs', 'disk.csi.azure.com'];

function gkeClass(name: string, provisioner: string, parameters?: StorageClass['parameters']): StorageClass {
  return {
    apiVersion: API_VERSIONS.StorageClass,
    kind: 'StorageClass',
    metadata: { name, ...(name === DEFAULT_CLASS && { annotations: { [ANNOTATION.defaultClass]: 'true' } }) },
    provisioner,
    parameters,
    volumeBindingMode: provisioner === IN_TREE_DRIVER ? 'Immediate' : 'WaitForFirstConsumer',
    allowVolumeExpansion: true,
  };
}

const GKE_CLASSES: readonly StorageClass[] = [
  gkeClass(DEFAULT_CLASS, DISK_DRIVER, { type: 'pd-balanced' }),
  gkeClass('premium-rwo', DISK_DRIVER, { type: 'pd-ssd' }),
  gkeClass('dynamic-rwo', DISK_DRIVER, { type: 'dynamic' }),
  gkeClass('standard', IN_TREE_DRIVER, { type: 'pd-standard' }),
  ...['standard', 'premium', 'zonal', 'enterprise', 'enterprise-multishare'].map((tier) =>
    gkeClass(`${tier}-rwx`, FILESTORE_DRIVER),
  ),
];

/** GKE's classes, then those given. One that is given replaces GKE's of the same name. */
export const withGkeClasses = (given: readonly StorageClass[]): StorageClass[] => [
  ...GKE_CLASSES.filter(({ metadata }) => !given.some((own) => own.metadata.name === metadata.name)),
  ...given,
];

export const isDefaultClass = ({ metadata }: StorageClass): boolean =>
  metadata.annotations?.[ANNOTATION.defaultClass] === 'true';

/** From where a volume can be used: one zone, two zones, one node, or anywhere. */
export type VolumeScope = 'zonal' | 'regional' | 'local' | 'shared';

/** How a claim gets its volume. */
export interface Provisioning {
  className: string;
  /** No such class is known, or it cannot serve the claim, so `scope` follows from how the claim is used. */
  isAssumed: boolean;
  isImmediate: boolean;
  /** It makes no volumes, and binds those that exist. */
  isStatic: boolean;
  scope: VolumeScope;
  /** Null if it is not known, or is chosen to suit the node. */
  diskType: string | null;
  /** The nodes for which a volume can be made; null for all. */
  allowed: NodeSelectorTerm[] | null;
  /** What a new volume asks of a node besides its zone. */
  machineRules: LabelRequirement[];
}

const PLACE_LABELS: readonly string[] = [LABEL.zone, LABEL.region, LABEL.hostname];

/** Simulated nodes lack the labels of other drivers, so only zones, regions and nodes count. Null if none is left. */
function placeTerms(terms: readonly NodeSelectorTerm[]): NodeSelectorTerm[] | null {
  const kept = terms.map(({ matchExpressions = [] }) => ({
    matchExpressions: matchExpressions
      .filter(({ key }) => PLACE_LABELS.includes(canonicalLabel(key)))
      // The in-tree driver joins a regional disk's zones.
      .map((rule) => ({ ...rule, values: rule.values?.flatMap((value) => value.split('__')) })),
  }));
  return kept.length > 0 && kept.every(({ matchExpressions }) => matchExpressions.length > 0) ? kept : null;
}

export const termsForZones = (zones: readonly string[], rules: LabelRequirement[] = []): NodeSelectorTerm[] =>
  zones.map((zone) => ({ matchExpressions: [{ key: DISK_ZONE_LABEL, operator: 'In', values: [zone] }, ...rules] }));

/** The values that the terms accept for a label or its aliases. */
export function valuesIn(terms: readonly NodeSelectorTerm[] | null, label: string): string[] {
  const rules = (terms ?? []).flatMap(({ matchExpressions = [] }) => matchExpressions);
  const named = rules.filter(({ key, operator }) => operator === 'In' && canonicalLabel(key) === label);
  return [...new Set(named.flatMap(({ values = [] }) => values))].sort();
}

function allowedTermsOf({ allowedTopologies = [], parameters = {} }: StorageClass): NodeSelectorTerm[] | null {
  const zones = (parameters.zones ?? parameters.zone)?.split(',').map((zone) => zone.trim());
  if (zones) return termsForZones(zones);
  return placeTerms(
    allowedTopologies.map(({ matchLabelExpressions }) => ({
      matchExpressions: matchLabelExpressions.map((rule) => ({ ...rule, operator: 'In' })),
    })),
  );
}

function scopeOf({ provisioner, parameters = {} }: StorageClass): VolumeScope {
  if (provisioner === NO_PROVISIONER) return 'local';
  if (!DISK_DRIVERS.includes(provisioner)) return 'shared';
  const isRegional = parameters['replication-type'] === 'regional-pd' || parameters.type?.endsWith('high-availability');
  return isRegional ? 'regional' : 'zonal';
}

/** The spec assumed for a claim that pods name and no manifest defines. */
export const assumedClaimSpec = (isShared: boolean): ClaimSpec => ({
  accessModes: [isShared ? 'ReadWriteMany' : 'ReadWriteOnce'],
  resources: { requests: { storage: '1Gi' } },
  ...(isShared && { storageClassName: 'standard-rwx' }),
});

/** `classes` includes GKE's. Of several default classes, the last counts. */
export function provisioningOf(spec: ClaimSpec, classes: readonly StorageClass[], hasManyPods = false): Provisioning {
  const className = spec.storageClassName ?? classes.findLast(isDefaultClass)?.metadata.name ?? DEFAULT_CLASS;
  const found = classes.find(({ metadata }) => metadata.name === className);
  // A cluster may have another default class than GKE's, and one that serves many writers surely has.
  const isGkeDefault = spec.storageClassName === undefined && found !== undefined && GKE_CLASSES.includes(found);
  if (!found || (isGkeDefault && spec.accessModes.includes('ReadWriteMany'))) {
    const scope = hasManyPods || allowsManyNodes(spec) ? 'shared' : 'zonal';
    const isStatic = className === '';
    const open = { diskType: null, allowed: null, machineRules: [] };
    return { className, isAssumed: true, isImmediate: isStatic, isStatic, scope, ...open };
  }
  const { provisioner, parameters = {}, volumeBindingMode } = found;
  const diskType = isGkeDefault ? null : (parameters.type ?? null);
  const refusing = parameters['use-allowed-disk-topology'] === 'true' ? familiesRefusing(diskType) : [];
  const machineRules: LabelRequirement[] =
    refusing.length > 0 ? [{ key: LABEL.machineFamily, operator: 'NotIn', values: refusing }] : [];
  const places = allowedTermsOf(found) ?? (refusing.length > 0 ? [{}] : null);
  return {
    className,
    isAssumed: false,
    isImmediate: volumeBindingMode !== 'WaitForFirstConsumer',
    isStatic: provisioner === NO_PROVISIONER,
    scope: scopeOf(found),
    diskType,
    allowed:
      places && places.map((term) => ({ matchExpressions: [...(term.matchExpressions ?? []), ...machineRules] })),
    machineRules,
  };
}

export const isDiskVolume = ({ spec }: PersistentVolume): boolean =>
  spec.gcePersistentDisk !== undefined || DISK_DRIVERS.includes(spec.csi?.driver ?? '');

/** The nodes that can use the volume, by its node affinity or else its zone label or handle; null for all. */
export function termsOfVolume(volume: PersistentVolume): NodeSelectorTerm[] | null {
  const { metadata, spec } = volume;
  if (spec.nodeAffinity) return placeTerms(spec.nodeAffinity.required.nodeSelectorTerms);
  const labelled = Object.entries(metadata.labels ?? {}).find(([key]) => canonicalLabel(key) === LABEL.zone)?.[1];
  const zones = labelled ?? (isDiskVolume(volume) ? spec.csi?.volumeHandle.match(/\/zones\/([a-z0-9-]+)\//)?.[1] : '');
  return zones ? termsForZones(zones.split('__')) : null;
}
