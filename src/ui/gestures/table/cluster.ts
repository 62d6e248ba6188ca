import { Box, Boxes, Flag, Gauge, Scale, Server, Settings, SlidersHorizontal } from 'lucide-react';
import { isWorkload, qualifiedName, WORKLOAD_KINDS } from '../../../kube/manifests';
import { editCluster, editPool } from '../../inspector/controls/edit';
import { PolicyEditor, StartEditor, WorkloadEditor } from '../../inspector/controls/editors';
import { POLICY_KINDS } from '../../inspector/controls/policies/policy-kinds';
import { newAutoscalers } from './apps';
import { addBackend } from './calls';
import { addClass, buffers } from './classes';
import { entry, group, isAutopilot, type Context, type Entry, type Section } from './entry';
import { fault, recovery, timedFaults } from './faults';
import { form } from './forms';

export const addApp = (context: Context): Entry | false =>
  context.shows() &&
  entry(
    context,
    'addApp',
    Box,
    form(WorkloadEditor, (config) => ({ config, kind: 'Deployment' as const })),
  );

export const addPool = (context: Context): Entry | false =>
  context.shows() && !isAutopilot(context) && entry(context, 'addPool', Server, { open: () => editPool() });

export function additions(context: Context): Section {
  const { config, shows, t, words } = context;
  const workloads = WORKLOAD_KINDS.filter((kind) => kind !== 'Deployment').map((kind) => ({
    id: kind,
    label: words.form(kind),
    says: t.controls.workload.kinds[kind],
    ...form(WorkloadEditor, (now) => ({ config: now, kind })),
  }));
  const autoscalers = config.manifests.filter(isWorkload).map((workload) => {
    const [app, entries] = [qualifiedName(workload.metadata), newAutoscalers(workload, context)];
    return entries.length > 0 && { id: app, label: app, entries: () => entries };
  });
  const policies = POLICY_KINDS.map((kind) => ({
    id: kind,
    label: words.form(kind),
    says: t.controls.policy.kinds[kind],
    ...form(PolicyEditor, (now) => ({ config: now, kind })),
  }));
  return [
    addApp(context),
    addPool(context),
    addBackend(context),
    addClass(context),
    buffers(context),
    shows() && group(context, 'addWorkload', Boxes, workloads),
    group(context, 'addAutoscaler', Gauge, autoscalers),
    shows('policies') && group(context, 'addPolicy', Scale, policies),
  ];
}

export function settings(context: Context): Section {
  if (!context.shows('cluster')) return [];
  return [
    entry(context, 'settings', Settings, { open: () => editCluster() }),
    entry(context, 'parameters', SlidersHorizontal, { open: () => editCluster('world') }),
  ];
}

export function clusterSections(context: Context): Section[] {
  const { config, shows } = context;
  const everywhere = (['stockout', 'metricsOutage', 'stallVpa'] as const).map((kind) =>
    fault(kind, {}, context, false),
  );
  const others = [...new Set(config.faults.map(({ kind }) => kind))]
    .map((kind) => recovery(kind, context))
    .filter(({ id }) => !everywhere.some((listed) => listed && listed.id === id));
  return [
    additions(context),
    [
      ...settings(context),
      shows('cluster') &&
        entry(
          context,
          'start',
          Flag,
          form(StartEditor, () => ({})),
        ),
    ],
    [...others, ...everywhere, timedFaults(context)],
  ];
}
