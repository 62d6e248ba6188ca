import assert from 'node:assert/strict';
import { createPodShape } from '../../../src/engine/cluster/placement';
import { poolRequirementsOf, possibleGroups } from '../../../src/engine/nap/candidates';
import type { InvalidRequirement } from '../../../src/engine/nap/evidence';
import { startRun } from '../../../src/engine/simulation';
import { findMachine } from '../../../src/gke/machines';
import { gpuOf } from '../../../src/gke/node-shape';
import type { PodSpec } from '../../../src/kube/objects/pod';
import type { Labels } from '../../../src/kube/selectors';
import { formatTaint } from '../../../src/kube/taints';
import { isSystemKey } from '../../../src/kube/well-known';
import { scenarioOf } from './scenario';

interface RecordedPools {
  machineTypes: string[];
  provisioning: string[];
  labels: Labels;
  taints: string[];
  gpu?: { type: string; count: number };
}

interface NewPoolsCase {
  pod: PodSpec;
  /** The GPU types that have a cluster limit. */
  limited: string[];
  expect: { error: string } | { pools: RecordedPools[] };
}

const ERRORS: Partial<Record<InvalidRequirement['code'], string>> = {
  separation: 'InvalidWorkloadSeparationError',
  unknownFamily: 'machineFamilyUnknown',
  unknownMachine: 'machineTypesIncompatibleError',
  machineFamily: 'machineTypesIncompatibleError',
  unknownArch: 'systemArchitectureUnknown',
  archFamily: 'systemArchitectureIncompatibleError',
  diskFamily: 'bootDiskTypeIncompatibleError',
  gpuFamily: 'gpuIncompatibleError',
  unknownGpu: 'gpuTypeNotSupported',
  noGpuLimit: 'gpuNoLimit',
  tooManyGpus: 'gpuRequestInvalid',
  gpuCores: 'gpuRequestInvalid',
};

/** Types that Scalescope has no figures for are left out, and so are local-SSD variants that the pod does not name. */
const isSimulated = (name: string, pod: PodSpec): boolean =>
  findMachine(name) !== undefined && (!name.endsWith('-lssd') || JSON.stringify(pod).includes(name));

const line = (machineType: string, provisioning: string, { labels, taints, gpu }: Partial<RecordedPools>): string =>
  [
    machineType,
    provisioning,
    gpu?.type,
    gpu?.count,
    Object.entries(labels ?? {}).toSorted(([a], [b]) => a.localeCompare(b)),
    taints?.toSorted(),
  ].join(' ');

export function check({ pod, limited, expect }: NewPoolsCase): void {
  const resourceLimits = Object.fromEntries(limited.map((type) => [type, 64]));
  const world = startRun(scenarioOf({ cluster: { autoProvisioning: true, systemPods: 'none', resourceLimits } }));
  const shape = createPodShape({
    app: 'app',
    namespace: 'default',
    labels: {},
    annotations: {},
    owner: null,
    spec: pod,
  });
  const requirements = poolRequirementsOf(world, shape);
  if ('error' in expect || !Array.isArray(requirements)) {
    return assert.deepEqual(Array.isArray(requirements) ? requirements : { error: ERRORS[requirements.code] }, expect);
  }
  const wantsGpu = expect.pools.some(({ gpu }) => gpu);
  const actual = possibleGroups(world, [shape]).flatMap(({ blueprint }) => {
    if (!blueprint) return [];
    const { machineType, spot, preemptible, labels = {}, taints = [] } = blueprint.spec;
    return line(machineType, preemptible ? 'preemptible' : spot ? 'spot' : 'standard', {
      labels: Object.fromEntries(Object.entries(labels).filter(([key]) => !isSystemKey(key))),
      taints: taints.filter(({ key }) => !isSystemKey(key)).map(formatTaint),
      gpu: wantsGpu ? gpuOf(blueprint.spec) : undefined,
    });
  });
  const expected = expect.pools.flatMap((pools) =>
    pools.machineTypes
      .filter((name) => isSimulated(name, pod))
      .flatMap((name) => pools.provisioning.map((provisioning) => line(name, provisioning, pools))),
  );
  assert.deepEqual(actual.sort(), expected.sort());
}
