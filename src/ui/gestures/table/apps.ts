import { Activity, Droplet, FileUp, Gauge, Layers, Pencil, Pin, RotateCw, Skull, Trash2 } from 'lucide-react';
import { isScalable, qualifiedName, type WorkloadManifest } from '../../../kube/manifests';
import type { Control } from '../../../scenario/lesson/lesson';
import { editAutoscaler, editBudget, editWorkload } from '../../inspector/controls/edit';
import { autoscalersOf, findAutoscaler, findWorkload, type PodAutoscaler } from '../../inspector/controls/lookups';
import { removalOf } from '../../inspector/controls/manifest-changes';
import type { WorkloadPage } from '../../inspector/controls/workloads/WorkloadEditor';
import { workloadOf } from '../../state/view-selectors';
import { callees } from './calls';
import { entry, group, present, type Context, type Entry, type Section } from './entry';
import { fault } from './faults';
import { form, ScaleEditor } from './forms';
import { loadEntries } from './load';
import { canMove, runOn } from './run-on';

const LEAK_PER_MINUTE = '20Mi';

/** The control that a lesson must name for each page of the form. */
const PAGES: [WorkloadPage, ...Control[]][] = [
  ['resources', 'requests'],
  ['behaviour'],
  ['affinity', 'placement'],
  ['tolerations', 'placement'],
  ['spread'],
  ['eviction'],
];

/** An MPA is an HPA and a VPA in one, so it is offered only in place of both. */
export function newAutoscalers(workload: WorkloadManifest, { config, shows, words }: Context): Entry[] {
  const has = (name: PodAutoscaler): boolean =>
    findAutoscaler(config, qualifiedName(workload.metadata), name) !== undefined;
  if (!shows('autoscalers') || has('MPA') || workload.kind === 'Pod') return [];
  const HPA = isScalable(workload) && !has('HPA') && !has('KEDA');
  const possible = { HPA, VPA: !has('VPA'), MPA: workload.kind === 'Deployment' && HPA && !has('VPA') };
  return (['HPA', 'VPA', 'MPA'] as const)
    .filter((autoscaler) => possible[autoscaler])
    .map((autoscaler) => ({
      id: autoscaler,
      label: words.form(autoscaler),
      says: words.effects.autoscalers[autoscaler],
      open: () => editAutoscaler(workload, autoscaler),
    }));
}

function editors(workload: WorkloadManifest, context: Context): Section {
  const { shows } = context;
  const pages = PAGES.filter(([, ...controls]) => shows(...controls)).map(([page]) =>
    entry(context, page, undefined, { open: () => editWorkload(workload, page) }),
  );
  return [...pages, shows('policies') && entry(context, 'budget', undefined, { open: () => editBudget(workload) })];
}

function events(workload: WorkloadManifest, context: Context): Section[] {
  const { config, words } = context;
  const { effects } = words;
  const app = qualifiedName(workload.metadata);
  const replicas = isScalable(workload) ? workload.spec.replicas : undefined;
  const scalers = autoscalersOf(config, app);
  return [
    [
      (isScalable(workload) || workload.kind === 'DaemonSet') &&
        entry(context, 'restart', RotateCw, { changes: [{ restart: { app } }] }),
      entry(context, 'reapply', FileUp, {
        says: replicas === undefined ? undefined : effects.reapply(replicas),
        changes: [{ apply: workload }],
      }),
      entry(context, 'killOldest', Skull, { says: effects.killOldest, chip: 'fault', changes: [{ killPod: { app } }] }),
      config.apps[app]?.leak === undefined
        ? entry(context, 'leak', Droplet, {
            says: effects.leak(LEAK_PER_MINUTE),
            changes: [{ app: { name: app, leak: LEAK_PER_MINUTE } }],
          })
        : entry(context, 'stopLeak', Droplet, { changes: [{ app: { name: app, leak: null } }] }),
    ],
    [
      entry(context, 'remove', Trash2, {
        says: scalers.length > 0 ? effects.withAutoscalers(scalers.length) : undefined,
        changes: [...scalers, workload].map(removalOf),
      }),
    ],
  ];
}

export function appSections(app: string, context: Context): Section[] {
  const { config, view, shows } = context;
  const workload = findWorkload(config, app);
  if (!workload) return [];
  const [spike, ...loads] = loadEntries(app, context);
  const live = workloadOf(view, app);
  const pools = (): Entry[] => present(config.pools.map(({ name }) => runOn(app, name, context)));
  const scale = form(ScaleEditor, () => ({ app, replicas: live?.replicas }));
  return [
    [
      spike,
      group(context, 'load', Activity, loads),
      shows('placement') &&
        canMove(workload) &&
        config.pools.length > 0 &&
        entry(context, 'runOn', Pin, { entries: pools }),
      callees(app, context),
      group(context, 'addAutoscaler', Gauge, newAutoscalers(workload, context)),
      group(context, 'edit', Pencil, editors(workload, context)),
      isScalable(workload) && (live?.hpa ? shows() : shows('replicas')) && entry(context, 'scale', Layers, scale),
    ],
    ...(shows() ? events(workload, context) : []),
  ];
}

/** For the gauge of the first of these autoscalers that the app has. */
export function gaugeSections(app: string, kinds: PodAutoscaler[], context: Context): Section[] {
  const { config, shows } = context;
  const workload = findWorkload(config, app);
  const autoscaler = kinds.find((kind) => findAutoscaler(config, app, kind));
  const manifest = autoscaler && findAutoscaler(config, app, autoscaler);
  if (!workload || !autoscaler || !manifest) return [];
  const edit = { open: () => editAutoscaler(workload, autoscaler) };
  const isVpa = autoscaler === 'VPA';
  return [
    [shows(isVpa ? 'vpa' : 'replicas') && entry(context, 'editThis', Pencil, edit)],
    [
      (isVpa || autoscaler === 'MPA') && fault('stallVpa', {}, context, isVpa),
      fault('metricsOutage', {}, context, !isVpa),
    ],
    [shows('autoscalers') && entry(context, 'remove', Trash2, { changes: [removalOf(manifest)] })],
  ];
}

export function podSections(pod: string, context: Context): Section[] {
  const { effects } = context.words;
  return [
    [
      entry(context, 'kill', Skull, { says: effects.kill, chip: 'fault', changes: [{ killPod: { pod } }] }),
      entry(context, 'remove', Trash2, { says: effects.deletePod, changes: [{ delete: { kind: 'Pod', name: pod } }] }),
    ],
  ];
}
