import { formatPath } from '../../kube/schema/problem';
import type { NoteValues } from '../../scenario/import/notes';
import { knob } from '../knob';
import { counted, listed } from './common';

const either = (places: string[]): string => places.join(' or ');

/** Each follows a node's name, or a count of nodes and a colon. */
const misfits = {
  claim: {
    missing: (claim: string) => `the claim ${claim} does not exist`,
    deleted: (claim: string) => `the claim ${claim} is being deleted`,
    unbound: (claim: string) => `the claim ${claim} has no volume, as no free one suits it`,
  },
  claimInUse: (claim: string, pod: string) => `the claim ${claim} is ReadWriteOncePod, and ${pod} has it`,
  volumeLimit: (limit: number) => `the limit of ${counted(limit, 'attached disk')} is reached`,
  volumeAffinity: (places: string[]) => `the pod’s disk can be used only in ${either(places)}`,
  volumeUnbindable: (places: string[]) =>
    places.length > 0
      ? `the pod’s claim can get a volume only in ${either(places)}`
      : 'no volume can be found or made there for the pod’s claim',
};

const pending = {
  diskStays: (places: string[]) =>
    `A disk stays where it was made, so room outside ${listed(places)} is no help. This is called a volume node affinity conflict.`,
  addNode: (places: string[]) =>
    `One more node in ${either(places)}. A pool with autoscaling there adds it by itself, within its limits.`,
  addZone: (pool: string, zone: string) => `Add the zone ${zone} to ${pool}, as no pool has nodes there.`,
  regional: 'To outlast the loss of a zone, move the data to a regional disk (replication-type: regional-pd).',
  disksApart: 'Its disks have no zone in common. Make them again with a class that has WaitForFirstConsumer.',
  giveVolume: (claim: string) =>
    `Create the claim ${claim} with a class that makes volumes, or a volume that suits it.`,
  stopHolder: (pod: string) => `Stop ${pod} first, or give each pod a claim of its own with a StatefulSet.`,
};

const unattached = {
  title: (pod: string) => `${pod} is waiting for its disk`,
  inUse: (pod: string, node: string, claim: string, holder: string, holderNode: string) =>
    `Pod ${pod} cannot start on ${node}: the disk of ${claim} is attached to ${holderNode}, for ${holder}.`,
  oneNode: 'A ReadWriteOnce disk serves one node at a time, and the scheduler does not look where it is attached.',
  holderLeaving: (holder: string) => `It starts once ${holder} has gone.`,
  deadlock: 'The rollout stops the old pod only when the new one is Ready, so each waits for the other.',
  recreate: (app: string) => `Give ${app} the Recreate strategy. It is then down for a moment in each rollout.`,
  ownDisks: 'Give each pod a disk of its own with a StatefulSet, or share a ReadWriteMany volume such as Filestore.',
  diskType: (pod: string, node: string, claim: string, diskType: string, machineType: string) =>
    `Pod ${pod} cannot start on ${node}: the disk of ${claim} is ${diskType}, which ${machineType} cannot attach.`,
  typeUnseen: 'The scheduler and the cluster autoscaler do not look at a disk’s type.',
  otherMachine: 'Select a machine family that takes this type, or make the disk with the class dynamic-rwo.',
};

const details = {
  title: 'Volumes',
  scopes: { zonal: 'Zonal disk', regional: 'Regional disk', local: 'Local disk', shared: 'File share' },
  unbound: 'Not bound yet',
  anywhere: 'Any zone',
  assumed: { claim: 'claim assumed', class: 'class assumed' },
};

const form = {
  disks: knob(
    'Disks',
    'Each pod gets its own, and then runs only in that disk’s zone. A disk that exists stays as it is.',
  ),
  name: knob('Disk name', 'A pod’s claim is named after the disk and the pod, such as data-db-0.'),
  size: knob('Size', 'Such as 10Gi. It has no bearing on scheduling, and is not billed here.'),
  storageClass: knob('Storage class', 'It decides the disk’s type, and when and where the disk is made.'),
};

export const volumes = { misfits, pending, unattached, details, form };

const assumed = (isShared: boolean): string =>
  isShared ? 'a file share that every node can use' : 'a zonal disk in the zone where its pod starts';

export const storageNotes = {
  'assumed-claim': ({ claim, isShared }: NoteValues['assumed-claim']): string =>
    `The PersistentVolumeClaim ${claim} is not in the input. It is assumed to be ${assumed(isShared)}.`,
  'assumed-class': ({ claim, className, isShared }: NoteValues['assumed-class']): string =>
    `The ${className === null ? 'default StorageClass' : `StorageClass ${className}`} is not in the input. ${claim} is assumed to be ${assumed(isShared)}.`,
  'assumed-claim-field': ({ path, value }: NoteValues['assumed-claim-field']): string =>
    `${formatPath(path)} is missing, and is assumed to be ${value}.`,
  'assumed-volume': ({ claim, isShared }: NoteValues['assumed-volume']): string =>
    `The volume behind ${claim} is not in the input. It is assumed to be ${isShared ? assumed(true) : 'where its pod starts'}.`,
};
