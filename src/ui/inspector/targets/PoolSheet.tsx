import { Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatDollars } from '../../../text/format';
import { useShownControls } from '../../state/guide';
import { usePaced } from '../../state/hooks/use-paced';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import type { Pool } from '../controls/lookups';
import { PoolKnobs } from '../knobs/PoolKnobs';
import { Facts, Section } from '../parts/layout';
import { LIST_PACE_MS, TargetLink } from '../parts/lists';
import { NodeList } from '../parts/NodeList';
import { Head, IconMark } from '../parts/Sheet';
import { Why } from '../why/Why';

function Details({ pool }: { pool: Pool }): ReactNode {
  const { shell, controls, inspector, gke } = useText();
  const { details } = shell;
  const live = usePaced(({ view }) => view?.pools.find(({ name }) => name === pool.name), LIST_PACE_MS);
  if (!live) return null;
  const machines = [...live.formerMachineTypes, pool.machineType].join(' → ');
  return (
    <Section title={inspector.now}>
      <Facts
        facts={[
          [
            details.machine,
            pool.spot ? `${machines} · ${controls.panel[pool.preemptible ? 'preemptible' : 'spot']}` : machines,
          ],
          [gke.classes.label, live.standing && <TargetLink kind="class" name={live.standing.name} />],
          [details.gpus, pool.gpu ? `${pool.gpu.count} × ${pool.gpu.type}` : null],
          [details.zones, pool.zones.join(', ')],
          [details.ready, details.outOf(live.readyNodes, live.targetNodes)],
          [gke.upgrade, live.upgrade && gke.replaced(live.upgrade.done, live.upgrade.total)],
          [details.madeBy, live.autoProvisioned && details.autoProvisioning],
          [details.cost, details.perHour(formatDollars(live.costPerHour))],
        ]}
      />
    </Section>
  );
}

export function PoolSheet({ name }: { name: string }): ReactNode {
  const { inspector, gke } = useText();
  const autopilotClass = usePlayground(({ config, view }) =>
    config?.settings.mode === 'autopilot' ? view?.pools.find((other) => other.name === name)?.computeClass : null,
  );
  const shows = useShownControls();
  const pool = usePlayground(({ config }) => config?.pools.find((other) => other.name === name));
  return (
    <>
      <Head
        mark={<IconMark icon={Layers} />}
        title={name}
        about={
          autopilotClass
            ? gke.aboutClass(autopilotClass)
            : pool && inspector.about.pool(pool.machineType, pool.zones.length)
        }
      >
        {pool && !autopilotClass && shows('pools') && <PoolKnobs pool={pool} />}
      </Head>
      <Why />
      {pool && <Details pool={pool} />}
      <NodeList pool={name} />
    </>
  );
}
