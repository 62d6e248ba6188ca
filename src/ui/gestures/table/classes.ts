import { ListOrdered, Pencil, Pin, SquareDashed, Trash2 } from 'lucide-react';
import { isWorkload, podTemplateOf, qualifiedName } from '../../../kube/manifests';
import { LABEL } from '../../../kube/well-known';
import { patchPodSpec } from '../../../scenario/pod-patch';
import {
  BufferEditor,
  bufferSubjects,
  ClassEditor,
  classOfWorkload,
} from '../../inspector/controls/classes/class-editors';
import { findComputeClass } from '../../inspector/controls/lookups';
import { entry, group, isAutopilot, type Context, type Entry, type Section } from './entry';
import { fault } from './faults';
import { form } from './forms';
import { canMove } from './run-on';

/** GKE refuses a pod that selects these beside a class, and a pool's name would keep it off the class's pools. */
const DECIDED_BY_CLASS = [
  LABEL.machineFamily,
  LABEL.instanceType,
  LABEL.spot,
  LABEL.accelerator,
  LABEL.bootDisk,
  LABEL.nodePool,
];

export const addClass = (context: Context): Entry | false =>
  context.shows() &&
  entry(
    context,
    'addClass',
    ListOrdered,
    form(ClassEditor, (config) => ({ config })),
  );

export function buffers(context: Context): Entry | false {
  const { config, shows, words } = context;
  const entries = bufferSubjects(config)
    // Pods that are billed by their requests can have none.
    .filter(
      (of) =>
        of.kind === 'CapacityBuffer' || !isAutopilot(context) || findComputeClass(config, classOfWorkload(of) ?? ''),
    )
    .map((of) => {
      const name = qualifiedName(of.metadata);
      const label = words[of.kind === 'CapacityBuffer' ? 'editBuffer' : 'addBuffer'](name);
      return { id: `${of.kind} ${name}`, label, ...form(BufferEditor, (now) => ({ config: now, of })) };
    });
  return shows() && group(context, 'buffers', SquareDashed, entries);
}

export function classSections(name: string, context: Context): Section[] {
  const { config, shows } = context;
  const existing = shows() && findComputeClass(config, name);
  if (!existing) return [[fault('stockout', {}, context)]];
  const apps = config.manifests
    .filter(isWorkload)
    .filter((workload) => canMove(workload) && classOfWorkload(workload) !== name)
    .map((workload) => {
      const [{ kind }, app] = [workload, qualifiedName(workload.metadata)];
      const dropped = DECIDED_BY_CLASS.filter((key) => podTemplateOf(workload).spec.nodeSelector?.[key] !== undefined);
      const nodeSelector = { ...Object.fromEntries(dropped.map((key) => [key, null])), [LABEL.computeClass]: name };
      return { id: app, label: app, changes: [patchPodSpec({ kind, app }, { nodeSelector })] };
    });
  return [
    [
      group(context, 'useClass', Pin, apps),
      entry(
        context,
        'editThis',
        Pencil,
        form(ClassEditor, (now) => ({ config: now, existing })),
      ),
    ],
    [fault('stockout', {}, context)],
    [entry(context, 'remove', Trash2, { changes: [{ delete: { kind: 'ComputeClass', name } }] })],
  ];
}
