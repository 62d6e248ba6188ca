import { uniq, uniqBy } from 'es-toolkit';
import { useEffect, useMemo, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { appColor } from '../../state/app-colors';
import { sendToEngine } from '../../state/engine';
import { usePointed } from '../../state/guide';
import { useDeep } from '../../state/hooks/use-deep';
import { usePaced } from '../../state/hooks/use-paced';
import { usePlayground, type PlaygroundState } from '../../state/store';
import { endsOfCall, type Target } from '../../state/targets';
import { useFullText } from '../../state/full-text';
import { leadingApp, ownerOf, poolsOfRun, selectedApp, workloadOf } from '../../state/view-selectors';
import { appCharts, backendCharts, focusOn } from '../specs/app-charts';
import { keyOf, type ChartSpec } from '../specs/chart-spec';
import { clusterCharts, poolChart } from '../specs/cluster-charts';
import { chartsFor } from '../specs/for-selection';
import { withMeasured } from '../specs/measured';
import { useArrangement } from './arrangement';

const PACE_MS = 500;

/** The app that the scenario changes first, or else the first with an autoscaler. */
function leaderOf({ view, scenario }: PlaygroundState): string | undefined {
  const workloads = view?.workloads ?? [];
  const scaled = workloads.find(({ autoscalers }) => autoscalers.length > 0);
  return (workloadOf(view, leadingApp(scenario)) ?? scaled ?? workloads[0])?.app;
}

/** The app, backend or pool that the selection is or belongs to. */
function ownerOfSelection(state: PlaygroundState): string | undefined {
  const { target, view } = state;
  if (target?.kind === 'call') return endsOfCall(target).to;
  if (target?.kind === 'backend' || target?.kind === 'pool') return target.name;
  if (target?.kind !== 'node' && target?.kind !== 'pod') return selectedApp(state) ?? undefined;
  const apps = view?.workloads.map(({ app }) => app) ?? [];
  return selectedApp(state) ?? ownerOf({ kind: target.kind, name: target.name }, apps, poolsOfRun(state))?.name;
}

const isAboutPool = (target: Target | null): boolean => target?.kind === 'pool' || target?.kind === 'node';

/** The pinned charts and those of the selection, and the others that can be asked for. */
export function useCharts(): { shown: ChartSpec[]; others: ChartSpec[] } {
  const t = useFullText();
  const target = usePlayground((state) => state.target);
  const owner = usePlayground(ownerOfSelection);
  const pinned = useArrangement((state) => state.pinned);
  const pointedAt = usePointed(({ point }) => (point?.kind === 'chart' ? point.name : undefined));
  const pool = isAboutPool(target) ? owner : undefined;
  const selected = usePlayground(({ view }) => (pool === undefined ? workloadOf(view, owner ?? null)?.app : undefined));
  const backend = selected === undefined && (target?.kind === 'backend' || target?.kind === 'call') ? owner : undefined;
  // A lesson may select an app in one step, and point at its chart in a later one.
  const [lastSelected, setLastSelected] = useState(selected);
  if (selected !== undefined && selected !== lastSelected) setLastSelected(selected);
  const app = usePlayground(
    (state) => selected ?? (pointedAt && workloadOf(state.view, lastSelected ?? null)?.app) ?? leaderOf(state),
  );

  const owners = useMemo(
    () => uniq([app, backend, ...pinned.map((pin) => pin.owner)].filter((name) => name !== undefined)),
    [app, backend, pinned],
  );
  const engines = usePlayground((state) => state.engines);
  useEffect(() => sendToEngine((engine) => engine.chart(owners)), [owners, engines]);

  const focuses = usePaced(
    useDeep(({ view, appColors, series }: PlaygroundState) =>
      owners.flatMap((name) => {
        const workload = workloadOf(view, name);
        return workload ? focusOn(workload, appColor(appColors, name), series) : [];
      }),
    ),
    PACE_MS,
  );
  const pools = usePaced(useShallow(poolsOfRun), PACE_MS);
  const measured = usePlayground(({ scenario }) => scenario.measured);

  return useMemo(() => {
    const focus = focuses.find((each) => each.app === app);
    const backends = owners.filter((name) => !focuses.some((each) => each.app === name));
    const all = [
      ...focuses.flatMap((each) => appCharts(each, t)),
      ...backends.flatMap((name) => backendCharts(name, t)),
      ...pools.map((name) => poolChart(name, t)),
      ...clusterCharts(pools, t),
    ].map((spec) => withMeasured(spec, measured, t));
    const find = (key: string): ChartSpec[] => all.filter((spec) => keyOf(spec) === key);
    const usual = all.filter((spec) => spec.id !== 'pool' && (spec.owner === undefined || spec.owner === app));
    const shown = uniqBy(
      [
        ...pinned.map(keyOf).flatMap(find),
        ...chartsFor(target, { focus, pool, backend }).map(keyOf).flatMap(find),
        ...usual.filter(({ id }) => id === pointedAt),
      ],
      keyOf,
    );
    return { shown, others: usual.filter((spec) => !shown.includes(spec)) };
  }, [focuses, owners, pools, pinned, target, app, pool, backend, pointedAt, measured, t]);
}
