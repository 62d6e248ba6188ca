import { uniqBy } from 'es-toolkit';
import type { PlaygroundState } from '../../state/store';
import { leadingApp, selectedApp } from '../../state/view-selectors';
import { scriptedLoadsOf } from '../load-rate';
import type { Outline } from './layout';

/** What the layout depends on. `pointed` is the app that a lesson points at. */
export function outlineOf(state: PlaygroundState, pointed: string | null): Outline {
  const { view, config, scenario } = state;
  const workloads = view?.workloads ?? [];
  const scripted = scriptedLoadsOf(scenario);
  const backends = view?.backends.map(({ name }) => name) ?? [];
  const known = new Set([...workloads.map(({ app }) => app), ...backends]);
  const calls = uniqBy(
    view?.flows.flatMap(({ from, to }) => (from !== null && known.has(to) ? { from, to } : [])) ?? [],
    ({ from, to }) => `${from}>${to}`,
  );
  function hasUsers(app: string): boolean {
    const load = config?.apps[app]?.load;
    return Boolean(scripted.get(app)) || (load === 0 ? !calls.some(({ to }) => to === app) : load !== undefined);
  }
  const apps = workloads.map(({ app, hpa, vpa }) => ({
    name: app,
    gauges: Number(hpa !== null) + Number(vpa !== null),
    hasUsers: hasUsers(app),
  }));
  const isApp = (name?: string | null): boolean => apps.some((app) => app.name === name);
  const leader = [leadingApp(scenario), apps.find((app) => app.hasUsers)?.name, apps[0]?.name].find(isApp) ?? null;
  const focus = [selectedApp(state), pointed].find(isApp) ?? leader;
  const hasManyPools = (scenario.cluster.nodePools?.length ?? 0) > 2;
  return {
    apps,
    backends,
    calls,
    focus,
    leader,
    hasManyPools,
    hasNap: view !== null && view.gauges.nap.state !== 'off',
  };
}
