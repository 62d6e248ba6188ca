import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { isWorkload, qualifiedName, WORKLOAD_KINDS } from '../../../kube/manifests';
import { Button } from '../../kit/Button';
import { MenuItem } from '../../kit/Menu';
import { useShownControls } from '../../state/guide';
import { usePaced } from '../../state/hooks/use-paced';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { leadingApp, selectedApp, selectedName } from '../../state/view-selectors';
import { AddMenu } from './AddMenu';
import { Hint, Section } from './Card';
import { CardList } from './CardList';
import { ClusterCard } from './cluster/ClusterCard';
import { ActiveFaults } from './cluster/faults';
import { PoolEditor, WorkloadEditor } from './editors';
import type { Declared } from './lookups';
import { openEditor } from './open-editor';
import { PolicySection } from './policies/PolicySection';
import { PoolCard } from './pools/PoolCard';
import { WorkloadCard } from './workloads/WorkloadCard';

/** The card that was selected last stays open while something of another kind is selected. */
function useOpenCard(kind: 'workload' | 'pool', names: string[], first?: string | null): string | undefined {
  const selected = usePlayground((state) => (kind === 'workload' ? selectedApp(state) : selectedName(state, kind)));
  const [last, setLast] = useState(selected);
  if (selected !== null && selected !== last && names.includes(selected)) setLast(selected);
  return names.find((name) => name === (last ?? first)) ?? names[0];
}

function WorkloadSection({ config }: { config: Declared }): ReactNode {
  const { panel, workload: text } = useText().controls;
  const workloads = new Map(config.manifests.filter(isWorkload).map((item) => [qualifiedName(item.metadata), item]));
  const leading = usePlayground(({ scenario }) => leadingApp(scenario));
  const open = useOpenCard('workload', [...workloads.keys()], leading);
  const shows = useShownControls();
  const cards = [...workloads].map(([app, workload]) => (
    <WorkloadCard key={app} workload={workload} config={config} open={app === open} />
  ));
  const menu = shows() && (
    <AddMenu label={panel.addWorkload}>
      {WORKLOAD_KINDS.map((kind) => (
        <MenuItem
          key={kind}
          label={kind}
          help={text.kinds[kind]}
          onSelect={() => openEditor((now) => <WorkloadEditor config={now} kind={kind} />)}
        />
      ))}
    </AddMenu>
  );
  return (
    <Section title={panel.workloads} action={menu}>
      {workloads.size === 0 && <Hint>{panel.noWorkloads}</Hint>}
      <CardList open={open}>{cards}</CardList>
    </Section>
  );
}

function PoolSection(): ReactNode {
  const { panel, form } = useText().controls;
  const { pools = [], settings } = usePaced((state) => state.config) ?? {};
  const open = useOpenCard(
    'pool',
    pools.map(({ name }) => name),
  );
  const add = (): void => openEditor((now) => <PoolEditor config={now} />);
  const shows = useShownControls();
  const button = shows() && (
    <Button variant="ghost" size="small" icon={Plus} aria-label={panel.addPool} onClick={add}>
      {form.add}
    </Button>
  );
  return (
    <Section title={panel.pools} action={button}>
      {pools.length === 0 && <Hint>{panel.noPools}</Hint>}
      {shows('pools') && (
        <CardList open={open}>
          {pools.map((pool) => (
            <PoolCard key={pool.name} pool={pool} open={pool.name === open} />
          ))}
        </CardList>
      )}
      {shows('cluster') && settings && <ClusterCard settings={settings} />}
    </Section>
  );
}

export function ControlsPanel(): ReactNode {
  const { faults } = useText().controls;
  const config = usePlayground(
    useShallow(({ config: now }) => now && { manifests: now.manifests, apps: now.apps, faults: now.faults }),
  );
  const shows = useShownControls();
  if (!config) return null;
  return (
    <div className="relative mx-auto flex h-full max-w-xl flex-col gap-3 overflow-y-auto p-3">
      {config.faults.length > 0 && (
        // The fault controls are further down, so active faults are shown here at the top.
        <div className="sticky -top-3 z-10 -m-3 mb-0 max-h-1/2 shrink-0 overflow-y-auto border-b bg-surface p-3">
          <Section title={faults.title}>
            <ActiveFaults config={config} />
          </Section>
        </div>
      )}
      {shows('load', 'replicas', 'requests', 'vpa', 'autoscalers', 'placement') && <WorkloadSection config={config} />}
      {shows('pools', 'cluster') && <PoolSection />}
      {shows('policies') && <PolicySection config={config} />}
    </div>
  );
}
