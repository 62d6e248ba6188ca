import type { InvalidRequirement } from '../../engine/nap/evidence';
import { LABEL } from '../../kube/well-known';
import type { Catalog } from '../catalog';

/** Why no machine can meet what a pod or a priority asks for. */
export function describeInvalid(refusal: InvalidRequirement, t: Catalog): string {
  const words = t.ca.nap;
  switch (refusal.code) {
    case 'separation':
      return refusal.value === null
        ? words.separationValues(refusal.key)
        : words.separation(refusal.key, refusal.value);
    case 'unknownFamily':
      return words.unknownFamily(refusal.family);
    case 'unknownMachine':
      return words.unknownMachine(refusal.machineType);
    case 'machineFamily':
      return words.machineFamily(refusal.machineType, refusal.family);
    case 'unknownArch':
      return words.labelValue(LABEL.arch, refusal.arch);
    case 'labelValue':
      return words.labelValue(refusal.key, refusal.value);
    case 'archFamily':
      return words.archFamily(refusal.arch, refusal.family);
    case 'diskFamily':
      return words.diskFamily(refusal.disk, refusal.family);
    case 'gpuCores':
      return words.gpuCores(refusal.gpu, refusal.cores);
    case 'computeClass':
      return words.computeClass(refusal.name);
    case 'unknownGpu':
      return words.unknownGpu(refusal.gpu);
    case 'noGpuLimit':
      return words.noGpuLimit(refusal.gpu);
    case 'tooManyGpus':
      return words.tooManyGpus(refusal.gpu, refusal.count);
    case 'gpuFamily':
      return words.gpuFamily(refusal.gpu, refusal.family);
  }
}
