import type { ReactNode } from 'react';
import { nodeLimitsOf } from '../../../../scenario/pool-size';
import { ControllerBadge } from '../../../kit/ControllerBadge';
import { MenuItem, MenuSeparator } from '../../../kit/Menu';
import { act } from '../../../state/commands';
import { usePlayground } from '../../../state/store';
import { useText } from '../../../state/text';
import { ActionChip } from '../ActionChip';
import { Card, ChipRow, MoreMenu } from '../Card';
import { injectFault } from '../cluster/faults';
import { PoolEditor } from '../editors';
import type { Pool } from '../lookups';
import { openEditor } from '../open-editor';
import { AddMarkChips, Marks } from './marks';

export function PoolControls({ pool }: { pool: Pool }): ReactNode {
  const { menu, panel } = useText().controls;
  const target = { pool: pool.name };
  const edit = (): void => openEditor((config) => <PoolEditor config={config} existing={pool} />);
  return (
    <>
      <Marks target={target} taints={pool.taints} labels={pool.labels} />
      <ChipRow>
        <ActionChip text={panel.editPool} does={edit} />
        <AddMarkChips target={target} />
        <MoreMenu name={pool.name}>
          <MenuItem {...menu.failNode} onSelect={() => act([{ failNode: target }])} />
          <MenuItem {...menu.reclaim} onSelect={() => act([{ reclaim: target }])} />
          <MenuItem {...menu.stockout} onSelect={() => injectFault('stockout', pool.name)} />
          <MenuSeparator />
          <MenuItem {...menu.cordonPool} onSelect={() => act([{ cordon: target }])} />
          <MenuItem {...menu.uncordonPool} onSelect={() => act([{ uncordon: target }])} />
          <MenuItem {...menu.drainPool} onSelect={() => act([{ drain: target }])} />
          <MenuSeparator />
          <MenuItem {...menu.removePool} onSelect={() => act([{ delete: { kind: 'NodePool', name: pool.name } }])} />
        </MoreMenu>
      </ChipRow>
    </>
  );
}

export function PoolCard({ pool, open }: { pool: Pool; open: boolean }): ReactNode {
  const { panel } = useText().controls;
  const { name, autoscaling, zones } = pool;
  const byNap = usePlayground(({ view }) => view?.pools.find((item) => item.name === name)?.autoProvisioned);
  const size = autoscaling ? panel.nodeRange(nodeLimitsOf(autoscaling), zones.length) : panel.fixedSize;
  return (
    <Card
      subject={{ kind: 'pool', name }}
      title={name}
      subtitle={[pool.machineType, pool.spot && panel[pool.preemptible ? 'preemptible' : 'spot'], size]
        .filter(Boolean)
        .join(' · ')}
      badges={autoscaling && <ControllerBadge controller={byNap ? 'NAP' : 'CA'} />}
    >
      {open && <PoolControls pool={pool} />}
    </Card>
  );
}
