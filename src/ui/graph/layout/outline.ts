import type { PlaygroundState } from '../../state/store';
import { leadingApp, selectedApp } from '../../state/view-selectors';
import { scriptedLoadsOf } from '../load-rate';
import type { Outline } from './layout';

/** What the layout depends on. `pointed` is the app that a lesson points at. */
export function outlineOf(state: PlaygroundState, pointed: string | null): Outline {
  const { view, config, scenario } = state;
  const workloads = view?.workloads ?? [];
  const scripted = scriptedLoadsOf(scenario);
  const calls: Outline['calls'] = [];
  const apps = workloads.map(({ app, hpa, vpa }) => ({
    name: app,
    gauges: Number(hpa !== null) + Number(vpa !== null),
    hasUsers: scripted.has(app) || config?.apps[app]?.load !== undefined,
  }));
  const wanted = [selectedApp(state), pointed, leadingApp(scenario), apps.find(({ hasUsers }) => hasUsers)?.name];
  const focus = wanted.find((name) => apps.some((app) => app.name === name)) ?? apps[0]?.name ?? null;
  return { apps, backends: [], calls, focus, hasNap: view !== null && view.gauges.nap.state !== 'off' };
}
