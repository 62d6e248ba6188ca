import type { ComponentType, ReactNode } from 'react';
import type { Target } from '../../state/targets';
import { Earlier } from '../why/Earlier';
import { BackendSheet } from './BackendSheet';
import { CallSheet } from './CallSheet';
import { CaSheet } from './CaSheet';
import { ClassSheet } from './ClassSheet';
import { ClusterSheet } from './ClusterSheet';
import { HpaSheet, MpaSheet, VpaSheet } from './PodAutoscalerSheet';
import { NapSheet } from './NapSheet';
import { NodeSheet } from './NodeSheet';
import { PendingSheet } from './PendingSheet';
import { PodSheet } from './PodSheet';
import { PoolSheet } from './PoolSheet';
import { UsersSheet } from './UsersSheet';
import { WorkloadSheet } from './WorkloadSheet';
import { ZoneSheet } from './ZoneSheet';

/** Each shows, in this order: a `Head` with its knobs, its `Why`, and its details. */
const SHEETS: Record<Target['kind'], ComponentType<{ name: string }>> = {
  cluster: ClusterSheet,
  users: UsersSheet,
  workload: WorkloadSheet,
  call: CallSheet,
  backend: BackendSheet,
  hpa: HpaSheet,
  vpa: VpaSheet,
  mpa: MpaSheet,
  pod: PodSheet,
  pending: PendingSheet,
  ca: CaSheet,
  nap: NapSheet,
  class: ClassSheet,
  pool: PoolSheet,
  node: NodeSheet,
  zone: ZoneSheet,
};

export function Selected({ target }: { target: Target }): ReactNode {
  const Sheet = SHEETS[target.kind];
  return (
    <>
      <Sheet name={target.name} />
      <Earlier target={target} />
    </>
  );
}
