import { useMemo, type ReactNode } from 'react';
import type { Subject } from '../../../engine/history/decision';
import type { ClusterView, ConfigView, PoolView } from '../../../engine/views/views';
import { nodeLimitsOf } from '../../../scenario/pool-size';
import { formatDollars } from '../../../text/format';
import { listNodes } from '../../../worker/node-columns';
import { usePaced } from '../../state/hooks/use-paced';
import { useSteady } from '../../state/hooks/use-steady';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import type { Pool } from '../controls/lookups';
import { PoolControls } from '../controls/pools/PoolCard';
import { NodeDetails } from './NodeDetails';
import { PodDetails } from './PodDetails';
import { WorkloadDetails } from './WorkloadDetails';
import { Facts, formatAmounts, LIST_PACE_MS, Part, SubjectList } from './parts';

function NodeList({ pool }: { pool?: string }): ReactNode {
  const { details } = useText().shell;
  const columns = useSteady(
    usePlayground((state) => state.nodeColumns),
    LIST_PACE_MS,
  );
  const subjects = useMemo(
    () =>
      [...columns]
        .flatMap(([name, nodes]) => (pool === undefined || name === pool ? listNodes(nodes) : []))
        .map(({ name, status }) => ({ kind: 'node' as const, name, note: details.nodeStatus[status] })),
    [columns, pool, details],
  );
  return <SubjectList title={details.nodes} subjects={subjects} />;
}

function PoolDetails({ pool, live }: { pool: Pool; live: PoolView }): ReactNode {
  const { shell, controls } = useText();
  const { details } = shell;
  const { autoscaling, zones } = pool;
  const limits = autoscaling && controls.panel.nodeRange(nodeLimitsOf(autoscaling), zones.length);
  return (
    <>
      <Facts
        facts={[
          [
            details.machine,
            [
              [...live.formerMachineTypes, pool.machineType].join(' → '),
              pool.spot && controls.panel[pool.preemptible ? 'preemptible' : 'spot'],
            ]
              .filter(Boolean)
              .join(' · '),
          ],
          [details.gpus, pool.gpu ? `${pool.gpu.count} × ${pool.gpu.type}` : null],
          [details.zones, zones.join(', ')],
          [details.ready, details.outOf(live.readyNodes, live.targetNodes)],
          [details.autoscaling, limits ?? controls.panel.fixedSize],
          [details.madeBy, live.autoProvisioned && details.autoProvisioning],
          [details.cost, details.perHour(formatDollars(live.costPerHour))],
        ]}
      />
      <Part title={details.actions}>
        <PoolControls pool={pool} />
      </Part>
      <NodeList pool={pool.name} />
    </>
  );
}

function ClusterDetails({ view }: { view: ClusterView }): ReactNode {
  const { details } = useText().shell;
  const { totals } = view;
  return (
    <>
      <p className="text-muted">{details.hint}</p>
      <Facts
        facts={[
          [details.capacity, formatAmounts(totals.capacity)],
          [details.allocatable, formatAmounts(totals.allocatable)],
          [details.requested, formatAmounts(totals.requested)],
          [details.used, formatAmounts(totals.used)],
          [details.cost, details.perHour(formatDollars(totals.costPerHour))],
          [details.costSoFar, formatDollars(totals.cost)],
        ]}
      />
      <NodeList />
    </>
  );
}

/** Undefined if the subject does not exist at this moment. */
function detailsOf({ kind, name }: Subject, view: ClusterView, config: ConfigView): ReactNode {
  const named = <T extends { name: string }>(items: T[] | null | undefined): T | undefined =>
    items?.find((item) => item.name === name);
  switch (kind) {
    case 'cluster':
      return <ClusterDetails view={view} />;
    case 'node': {
      const node = named(view.nodes);
      return node && <NodeDetails node={node} config={config} />;
    }
    case 'pool': {
      const [pool, live] = [named(config.pools), named(view.pools)];
      return pool && live && <PoolDetails pool={pool} live={live} />;
    }
    case 'pod': {
      const node = view.nodes.find(({ pods }) => named(pods));
      const pod = named(node ? node.pods : view.pendingPods);
      return pod && <PodDetails pod={pod} node={node?.name} />;
    }
    case 'workload': {
      const workload = view.workloads.find(({ app }) => app === name);
      return workload && <WorkloadDetails key={name} workload={workload} />;
    }
  }
}

export function DetailsPanel(): ReactNode {
  const { details } = useText().shell;
  const view = usePaced((state) => state.view);
  const config = usePlayground((state) => state.config);
  const subject = usePlayground((state) => state.selection) ?? { kind: 'cluster', name: '' };
  if (!view || !config) return null;
  return (
    <div className="relative flex h-full flex-col gap-3 overflow-y-auto px-3.5 py-3">
      <h2 className="text-base wrap-anywhere">
        <span className={subject.name ? 'text-muted' : 'font-semibold'}>{details.kinds[subject.kind]}</span>{' '}
        <span className="font-semibold">{subject.name}</span>
      </h2>
      {detailsOf(subject, view, config) ?? <p className="text-muted">{details.gone}</p>}
    </div>
  );
}
