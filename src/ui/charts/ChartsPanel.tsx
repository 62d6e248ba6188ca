import { ZoomOut } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { Button } from '../kit/Button';
import { Tabs } from '../kit/Tabs';
import { appColor } from '../state/app-colors';
import { zoom } from '../state/commands';
import { sendToEngine } from '../state/engine';
import { usePointed } from '../state/guide';
import { useDeep } from '../state/hooks/use-deep';
import { usePlayground } from '../state/store';
import { useText } from '../state/text';
import { leadingApp, poolsOfRun, selectedApp, workloadOf } from '../state/view-selectors';
import { Charts } from './Chart';
import { appCharts, focusOn, type Focus } from './app-charts';
import { costCharts, overviewCharts } from './cluster-charts';
import { TableButton } from './tables/TableButton';
import { Timeline } from './timeline/Timeline';

type Tab = 'overview' | 'app' | 'cost';

/** The app selected last; before that, the first whose load is scripted, or else the first with an autoscaler. */
function useFocus(): Focus | null {
  const selected = usePlayground((state) => workloadOf(state.view, selectedApp(state))?.app);
  const [app, setApp] = useState(selected);
  if (selected !== undefined && selected !== app) setApp(selected);
  const focus = usePlayground(
    useDeep(({ view, appColors, series, scenario }) => {
      const workloads = view?.workloads ?? [];
      const workload =
        workloadOf(view, app ?? null) ??
        workloadOf(view, leadingApp(scenario)) ??
        workloads.find(({ autoscalers }) => autoscalers.length > 0) ??
        workloads[0];
      return workload ? focusOn(workload, appColor(appColors, workload.app), series) : null;
    }),
  );
  const charted = focus?.app ?? null;
  const engines = usePlayground((state) => state.engines);
  useEffect(() => sendToEngine((engine) => engine.chart(charted)), [charted, engines]);
  return focus;
}

export function ChartsPanel(): ReactNode {
  const t = useText();
  const words = t.stage.charts;
  const focus = useFocus();
  const [chosenTab, setTab] = useState<Tab>('overview');
  const tab = chosenTab === 'app' && !focus ? 'overview' : chosenTab;
  const zoomed = usePlayground((state) => state.zoomRange !== null);
  const pools = usePlayground(useShallow((state) => (tab === 'cost' ? poolsOfRun(state) : [])));
  const pointedAt = usePointed(({ point }) => (point?.kind === 'chart' ? point.name : undefined));
  const charts = useMemo(() => {
    if (tab === 'cost') return costCharts(pools, t);
    return tab === 'app' && focus ? appCharts(focus, t) : overviewCharts(focus, t, pointedAt);
  }, [tab, focus, pools, pointedAt, t]);

  const tabs: { id: Tab; label: string }[] = [
    { id: 'overview', label: words.tabs.overview },
    ...(focus ? [{ id: 'app', label: focus.app } as const] : []),
    { id: 'cost', label: words.tabs.cost },
  ];
  return (
    <Tabs
      label={words.tabs.label}
      tabs={tabs}
      value={tab}
      onChange={setTab}
      className="h-full"
      barClassName="px-4 pt-0.5 pb-1.5 max-lg:flex-wrap"
      panelClassName="grid gap-x-2 gap-y-3 overflow-auto px-4 pb-1 max-lg:content-start sm:grid-cols-2 lg:flex lg:overflow-y-hidden"
      beside={
        <>
          {zoomed && (
            <Button size="small" icon={ZoomOut} onClick={() => zoom(null)}>
              {words.resetZoom}
            </Button>
          )}
          <Timeline />
          <TableButton charts={charts} />
        </>
      }
    >
      <Charts specs={charts} />
    </Tabs>
  );
}
