import { canonicalJson } from '../scenario/canonical-json';
import { isWorkload, qualifiedName } from '../kube/manifests';
import type { Action } from '../scenario/actions';
import type { AppSpec } from '../scenario/app-spec';
import { defaultAppSpec } from '../scenario/default-app';
import type { Scenario } from '../scenario/scenario';

/** The app whose load or noise the action sets. */
function trafficAppOf(action: Action): string | null {
  if ('load' in action) return action.load.app;
  return 'app' in action && (action.app.load !== undefined || action.app.noise !== undefined) ? action.app.name : null;
}

export const trafficActionsOf = ({ timeline }: Scenario): Action[] =>
  timeline.filter((action) => trafficAppOf(action) !== null);

/** The action without its traffic part, or only that part. Null if nothing remains. */
function partOf(action: Action, part: 'traffic' | 'rest'): Action | null {
  if (!('app' in action)) return part === 'traffic' ? action : null;
  const { name, load, noise, ...rest } = action.app;
  if (part === 'traffic')
    return { ...action, app: { name, ...(load !== undefined && { load }), ...(noise !== undefined && { noise }) } };
  return Object.keys(rest).length > 0 ? { ...action, app: { name, ...rest } } : null;
}

/** Writes out each workload's defaults, which depend on its requests and so may differ between the two runs. */
function appsOf({ apps, manifests }: Scenario): Map<string, AppSpec> {
  const defaults = manifests
    .filter(isWorkload)
    .map((each) => [qualifiedName(each.metadata), defaultAppSpec(each)] as const);
  return new Map([...defaults, ...Object.entries(apps)]);
}

const namesOf = (scenario: Scenario): string[] => [
  ...appsOf(scenario).keys(),
  ...scenario.timeline.flatMap((action) => trafficAppOf(action) ?? []),
];

function trafficOf(scenario: Scenario, apps: ReadonlySet<string>): string {
  const starts = [...appsOf(scenario)].flatMap(([app, { load, noise }]) =>
    apps.has(app) ? [[app, { load, noise }] as const] : [],
  );
  const actions = scenario.timeline
    .filter((action) => apps.has(trafficAppOf(action) ?? ''))
    .map((action) => ({ ...partOf(action, 'traffic'), by: undefined }));
  return canonicalJson([scenario.seed, scenario.startTime ?? null, Object.fromEntries(starts), actions]);
}

/** The scenario with the other's seed and load, or itself if they match. Apps that the other lacks are unchanged. */
export function withTrafficOf(scenario: Scenario, source: Scenario): Scenario {
  const own = new Set(namesOf(scenario));
  const shared = new Set(namesOf(source).filter((app) => own.has(app)));
  if (trafficOf(scenario, shared) === trafficOf(source, shared)) return scenario;

  const isShared = (action: Action): boolean => shared.has(trafficAppOf(action) ?? '');
  const apps = appsOf(scenario);
  for (const [app, { load, noise }] of appsOf(source)) {
    if (!shared.has(app)) continue;
    const { load: _load, noise: _noise, ...behavior } = apps.get(app) ?? {};
    apps.set(app, { ...behavior, ...(load !== undefined && { load }), ...(noise !== undefined && { noise }) });
  }
  const timeline = [
    ...scenario.timeline.flatMap((action) => (isShared(action) ? (partOf(action, 'rest') ?? []) : action)),
    ...source.timeline.filter(isShared).flatMap((action) => partOf(action, 'traffic') ?? []),
  ].toSorted((first, second) => first.at - second.at);
  return { ...scenario, seed: source.seed, startTime: source.startTime, apps: Object.fromEntries(apps), timeline };
}
