import { applyChange } from '../engine/actions/apply-action';
import type { World } from '../engine/cluster/world';
import { createWorld } from '../engine/initial-state';
import { isScalable, qualifiedName } from '../kube/manifests';
import { tagChange, type Action, type Change } from '../scenario/actions';
import { DEFAULT_POOL } from '../scenario/cluster-spec';
import type { Scenario } from '../scenario/scenario';

const isCalled = ({ appSpecs }: World, app: string): boolean =>
  [...appSpecs.values()].some(({ calls }) => calls?.some(({ to }) => to === app));

/** The change to apply before 0:00, if the action is a setting. Load, faults and maintenance are not settings. */
function asSetting(world: World, action: Action, described: ReadonlySet<string>): Change | null {
  const { kind, body } = tagChange(action);
  switch (kind) {
    case 'apply':
    case 'patch':
    case 'pool':
    case 'cluster':
      return action;
    case 'delete':
      // A scenario cannot start with a call to an app that it lacks.
      return body.kind === 'Node' || body.kind === 'Pod' || isCalled(world, qualifiedName(body)) ? null : action;
    case 'taint':
    case 'label':
      return body.pool === undefined ? null : action;
    // An added workload keeps its initial behaviour. A later change, such as a leak, is an event.
    case 'app':
      return described.has(body.name) ? null : action;
    case 'backend':
      return world.backends.has(body.name) ? null : action;
    case 'scale': {
      const manifest = world.workloads.get(body.app)?.manifest;
      if (!manifest || !isScalable(manifest)) return null;
      return { patch: { kind: manifest.kind, name: body.app, patch: { spec: { replicas: body.replicas } } } };
    }
    default:
      return null;
  }
}

/** The scenario as if the settings that the user changed during the run had been there before 0:00. */
export function withSettingsFromStart(scenario: Scenario): Scenario {
  if (!scenario.timeline.some(({ by }) => by === 'user')) return scenario;
  const world = createWorld(scenario, Infinity);
  const described = new Set(world.appSpecs.keys());
  const timeline = scenario.timeline.filter((action) => {
    const setting = action.by === 'user' ? asSetting(world, action, described) : null;
    if (!setting) return true;
    applyChange(world, setting);
    // The object that the change refers to may be created later in the run.
    if (world.history.decisions.at(-1)?.reason === 'ActionSkipped') return true;
    if ('app' in setting) described.add(setting.app.name);
    return false;
  });
  if (timeline.length === scenario.timeline.length) return scenario;
  const isDefault = (name: string): boolean => !scenario.cluster.nodePools && name === DEFAULT_POOL.name;
  const nodePools = [...world.pools.values()]
    .filter((pool) => !pool.autoProvisioned)
    .map(({ spec }) => (isDefault(spec.name) ? { ...spec, assumed: true } : spec));
  return {
    ...scenario,
    cluster: { ...world.settings, nodePools },
    apps: Object.fromEntries(
      [...world.appSpecs].filter(([app]) => Object.hasOwn(scenario.apps, app) || !world.workloads.get(app)?.system),
    ),
    ...(world.backends.size > 0 && { backends: Object.fromEntries(world.backends) }),
    manifests: [...world.manifests.values()],
    timeline,
  };
}
