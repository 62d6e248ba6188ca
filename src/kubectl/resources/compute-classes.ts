import { placeholdersPlaced, wantedByBuffer } from '../../engine/ca-gke/placeholders';
import { manifestsOfKind } from '../../engine/cluster/config';
import type { World } from '../../engine/cluster/world';
import type { ManifestOfKind } from '../../kube/kinds';
import { keyOfManifest, type CapacityBuffer, type ComputeClass } from '../../kube/manifests';
import { AGE, defineResource, identifyManifest, namesOfKind } from './resource';

const computeClasses = defineResource<ComputeClass>({
  ...namesOfKind('ComputeClass'),
  sources: (world) => manifestsOfKind(world, 'ComputeClass'),
  identify: identifyManifest,
  body: ({ spec }) => ({ spec: { whenUnsatisfiable: 'DoNotScaleUp', ...spec } }),
  columns: [AGE],
});

const unitsOf = (buffer: CapacityBuffer, world: World): number => wantedByBuffer(world, buffer)?.count ?? 0;

const capacityBuffers = defineResource<CapacityBuffer>({
  ...namesOfKind('CapacityBuffer'),
  sources: (world) => manifestsOfKind(world, 'CapacityBuffer'),
  identify: identifyManifest,
  body: (buffer, world) => ({ spec: buffer.spec, status: { replicas: unitsOf(buffer, world) } }),
  columns: [
    ['REPLICAS', unitsOf],
    ['PLACED', (buffer, world) => placeholdersPlaced(world, keyOfManifest(buffer))],
    AGE,
  ],
});

const podTemplates = defineResource<ManifestOfKind<'PodTemplate'>>({
  ...namesOfKind('PodTemplate'),
  sources: (world) => manifestsOfKind(world, 'PodTemplate'),
  identify: identifyManifest,
  body: ({ template }) => ({ template }),
  columns: [['CONTAINERS', ({ template }) => template.spec.containers.map(({ name }) => name).join()]],
});

export const CAPACITY_RESOURCES = [computeClasses, capacityBuffers, podTemplates];
