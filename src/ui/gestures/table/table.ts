import type { Target } from '../../state/targets';
import type { Carried } from '../gesture-store';
import { appSections, gaugeSections, podSections } from './apps';
import { backendSections, call, callSections } from './calls';
import { classSections } from './classes';
import { addApp, addPool, clusterSections, settings } from './cluster';
import { present, type Context, type Entry, type Section } from './entry';
import { fault } from './faults';
import { loadEntries } from './load';
import { nodeSections, poolSections } from './nodes';
import { runOn } from './run-on';

const nodeAutoscaler = (_: string, context: Context): Section[] => [
  settings(context),
  [fault('stockout', {}, context)],
];

/** What can be done to each kind of target. Menus, chips and the palette all read this. */
const TABLE: Record<Target['kind'], (name: string, context: Context) => Section[]> = {
  cluster: (_, context) => clusterSections(context),
  users: (app, context) => [loadEntries(app, context)],
  workload: appSections,
  hpa: (app, context) => gaugeSections(app, ['HPA', 'KEDA', 'MPA'], context),
  vpa: (app, context) => gaugeSections(app, ['VPA', 'MPA'], context),
  mpa: (app, context) => gaugeSections(app, ['MPA'], context),
  call: callSections,
  backend: backendSections,
  pending: (_, context) => [[addPool(context), ...settings(context)]],
  ca: nodeAutoscaler,
  nap: nodeAutoscaler,
  class: classSections,
  zone: (zone, context) => [[fault('loseZone', { zone }, context), fault('stockout', { zone }, context, false)]],
  pool: poolSections,
  node: nodeSections,
  pod: podSections,
};

export const sectionsOf = ({ kind, name }: Target, context: Context): Entry[][] =>
  TABLE[kind](name, context)
    .map(present)
    .filter((section) => section.length > 0);

function linkTo({ kind, name }: Target, app: string, context: Context): Entry | undefined {
  if (kind !== 'pool' && kind !== 'workload' && kind !== 'backend') return undefined;
  const link = (kind === 'pool' ? runOn : call)(app, name, context);
  return link && { ...link, label: context.words[kind === 'pool' ? 'runOn' : 'call'](app, name) };
}

/** What dropping this on the target does, if anything. */
export function dropEntry(carried: Carried, target: Target, context: Context): Entry | undefined {
  if (carried.kind === 'app') return linkTo(target, carried.app, context);
  if (carried.kind !== 'add') {
    return sectionsOf(target, context)
      .flat()
      .find(({ chip }) => chip === carried.kind);
  }
  if (target.kind === 'pool' || target.kind === 'zone') return addPool(context) || undefined;
  return (['workload', 'users', 'cluster'].includes(target.kind) && addApp(context)) || undefined;
}
