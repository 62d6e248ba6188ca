import { namespaceOf } from '../../kube/manifests';
import type { PodSpec } from '../../kube/objects/pod';
import type { Toleration } from '../../kube/taints';
import { TAINT } from '../../kube/well-known';
import { annotationsOf, shapeKey, shapeOf } from '../api/pod-shapes';
import { Cache } from '../base/caching';
import type { CreationRefusal } from '../cluster/evidence';
import type { PodShape } from '../cluster/placement';
import type { Revision, Workload, World } from '../cluster/world';
import { admitPod } from '../vpa/controller';
import { checkLimitRanges } from './limit-range';
import { applyPodDefaults } from './pod-defaults';
import { checkQuotas } from './quota';

const DAEMON_TOLERATIONS: Toleration[] = [
  { key: TAINT.notReady, operator: 'Exists', effect: 'NoExecute' },
  { key: TAINT.unreachable, operator: 'Exists', effect: 'NoExecute' },
  { key: TAINT.memoryPressure, operator: 'Exists', effect: 'NoSchedule' },
  { key: TAINT.unschedulable, operator: 'Exists', effect: 'NoSchedule' },
];

/** A revision's template as the API server fills it in, before the VPA sees it. */
interface Defaulted {
  configRevision: number;
  spec: PodSpec;
  key: string;
}

const defaultedTemplates = new Cache<Revision, Defaulted>();

function defaultedTemplate(world: World, { manifest }: Workload, revision: Revision): Defaulted {
  const { configRevision } = world;
  let known = defaultedTemplates.get(revision);
  if (known?.configRevision === configRevision) return known;
  let spec = applyPodDefaults(world, namespaceOf(manifest), revision.template.spec);
  if (manifest.kind === 'DaemonSet')
    spec = { ...spec, tolerations: [...(spec.tolerations ?? []), ...DAEMON_TOLERATIONS] };
  known = { configRevision, spec, key: shapeKey(spec, annotationsOf(revision)) };
  defaultedTemplates.set(revision, known);
  return known;
}

/** The shape that a pod of this revision would get if it were created now. */
export function admittedShape(world: World, workload: Workload, revision: Revision): PodShape {
  const { spec, key } = defaultedTemplate(world, workload, revision);
  const admitted = admitPod(world, workload, spec);
  return (admitted === spec && revision.shapes.get(key)) || shapeOf(workload, revision, admitted);
}

/** The validating plugins, in the API server's order. They run after every mutating one. */
export const validatePod = (world: World, shape: PodShape): CreationRefusal | null =>
  checkLimitRanges(world, shape) ?? checkQuotas(world, shape);
