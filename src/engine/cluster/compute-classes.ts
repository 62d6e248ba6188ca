import { selectedValue } from '../../gke/autopilot-classes';
import { createsOwnPools } from '../../gke/class-priorities';
import type { ComputeClass } from '../../kube/manifests';
import type { PodSpec } from '../../kube/objects/pod';
import type { Labels } from '../../kube/selectors';
import { LABEL } from '../../kube/well-known';
import { manifestsOfKind } from './config';
import type { World } from './world';

const DEFAULT_CLASS = 'default';

/** Pods and pools that name no class belong to the one called `default`, if the cluster has that turned on. */
export function findClass(world: World, name: string | undefined): ComputeClass | undefined {
  const wanted = name ?? (world.settings.defaultComputeClass ? DEFAULT_CLASS : null);
  if (wanted === null) return undefined;
  return manifestsOfKind(world, 'ComputeClass').find(({ metadata }) => metadata.name === wanted);
}

export const classOfPod = (world: World, spec: PodSpec): ComputeClass | undefined =>
  findClass(world, selectedValue(spec, LABEL.computeClass));

export const classOfPool = (world: World, { labels }: { labels?: Labels }): ComputeClass | undefined =>
  findClass(world, labels?.[LABEL.computeClass]);

export const isDefaultClass = ({ settings }: World, { metadata }: ComputeClass): boolean =>
  settings.defaultComputeClass === true && metadata.name === DEFAULT_CLASS;

/** This does not depend on the cluster's auto-provisioning. */
export const createsPools = ({ settings }: World, { spec }: ComputeClass): boolean =>
  settings.mode === 'autopilot' || createsOwnPools(spec);

export const mayCreatePools = (world: World): boolean =>
  world.settings.autoProvisioning || manifestsOfKind(world, 'ComputeClass').some((each) => createsPools(world, each));
