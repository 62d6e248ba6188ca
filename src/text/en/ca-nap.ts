import { counted } from './common';

/** The causes follow "No pool is created for APP, because". */
export const nap = {
  title: (app: string): string => `${app}: no pool is created`,
  sentence: (app: string, cause: string): string => `No pool is created for ${app}, because ${cause}.`,
  separation: (key: string, value: string): string =>
    `it asks for the label ${key}=${value} but has no toleration that names the taint ${key}=${value}:NoSchedule`,
  separationValues: (key: string): string => `it does not ask for exactly one value of the label ${key}`,
  separationRule:
    'Auto-provisioning puts a custom label on a pool only together with the matching taint, so a pod must both ask for the label and tolerate the taint.',
  unknownFamily: (family: string): string => `it asks for the machine family ${family}, which is not known`,
  unknownMachine: (machineType: string): string =>
    `it asks for the machine type ${machineType}, which auto-provisioning does not create`,
  machineFamily: (machineType: string, family: string): string =>
    `it asks for the machine type ${machineType}, but only the ${family} family is tried`,
  machineRule: 'A machine type narrows the family, but does not choose it.',
  selectFamily: (family: string): string => `Select cloud.google.com/machine-family: ${family} too.`,
  severalFamilies: 'it accepts several machine families, and then only the default one is tried',
  oneFamily: 'Select one family, or list them in a ComputeClass.',
  labelValue: (key: string, value: string): string => `${value} is not a valid value of ${key}`,
  archFamily: (arch: string, family: string): string => `machines of the ${family} family are not ${arch}`,
  diskFamily: (disk: string, family: string): string => `machines of the ${family} family cannot boot from ${disk}`,
  spotToleration: (key: string): string => `it asks for Spot nodes but has no toleration that names ${key}`,
  spotRule: 'Only a toleration with that key gets Spot machines. One that tolerates every taint does not.',
  gpuCores: (gpu: string, cores: number): string => `no machine with a ${gpu} has ${cores} vCPU`,
  computeClass: (name: string): string => `it asks for the ComputeClass ${name}, which does not exist`,
  unknownGpu: (gpu: string): string => `it asks for the GPU type ${gpu}, which is not known`,
  noGpuLimit: (gpu: string | null): string =>
    `it needs a GPU, and the cluster has no limit for ${gpu ?? 'any GPU type'}`,
  gpuRule: 'Auto-provisioning uses only the GPU types that have a cluster limit.',
  setGpuLimit: (gpu: string, count: number): string => `Set a limit of ${count} for ${gpu}.`,
  tooManyGpus: (gpu: string, count: number): string => `no machine has ${count} GPUs of type ${gpu}`,
  gpuFamily: (gpu: string, family: string): string => `machines of the ${family} family cannot have a ${gpu}`,
  tooManyGroups: (limit: number): string => `auto-provisioning may have at most ${counted(limit, 'instance group')}`,
  limit: (machineType: string, breach: string): string => `it needs a machine such as ${machineType}, and ${breach}`,
  tooSmall: (machineType: string, reason: string): string =>
    `The limits would allow ${machineType}, but part of every machine is kept for the system: ${reason}.`,
  backoff: (zone: string, until: string): string =>
    `such machines could not be had in ${zone}, and are not tried again until ${until}`,
  quota: (until: string): string =>
    `the project had no quota for such machines, so they are not tried again until ${until}`,
  misfit: (machineType: string, reason: string): string =>
    `even a new ${machineType} node would not take it: ${reason}`,
  otherFamily: 'Lower the requests, or select a machine family with larger machines.',
  deletedTitle: (machineType: string): string => `Empty ${machineType} pool deleted`,
  deleted: (pool: string): string =>
    `Pool ${pool} is deleted, because auto-provisioning created it and it has no nodes left.`,
};
