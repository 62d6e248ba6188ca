import { rejectionMessage } from '../../gke/autopilot-requests';
import { namespaceOf } from '../../kube/manifests';
import type { PodSpec } from '../../kube/objects/pod';
import type { Toleration } from '../../kube/taints';
import { TAINT } from '../../kube/well-known';
import { autopilotVerdict, readmitted } from '../api/autopilot';
import { annotationsOf, shapeKey, shapeOf } from '../api/pod-shapes';
import { Cache } from '../base/caching';
import type { CreationRefusal } from '../cluster/evidence';
import type { PodShape } from '../cluster/placement';
import type { Revision, Workload, World } from '../cluster/world';
import { admitPod } from '../vpa/controller';
import { checkClassSelectors } from './compute-class';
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

function defaultedTemplate(world: World, workload: Workload, revision: Revision): Defaulted {
  const { manifest } = workload;
  const { configRevision } = world;
  let known = defaultedTemplates.get(revision);
  if (known?.configRevision === configRevision) return known;
  // Autopilot rewrites the workload itself, so a LimitRange finds the requests set.
  const adjusted = autopilotVerdict(world, workload, revision.template)?.spec;
  let spec = applyPodDefaults(world, namespaceOf(manifest), adjusted ?? revision.template.spec);
  if (adjusted) spec = readmitted(world, workload, spec, revision.template);
  if (manifest.kind === 'DaemonSet')
    spec = { ...spec, tolerations: [...(spec.tolerations ?? []), ...DAEMON_TOLERATIONS] };
  known = { configRevision, spec, key: shapeKey(spec, annotationsOf(revision)) };
  defaultedTemplates.set(revision, known);
  return known;
}

/** The shape that a pod of this revision would get if it were created now. */
export function admittedShape(world: World, workload: Workload, revision: Revision): PodShape {
  const { spec, key } = defaultedTemplate(world, workload, revision);
  const resized = admitPod(world, workload, spec);
  const admitted = resized === spec ? spec : readmitted(world, workload, resized, revision.template);
  return (admitted === spec && revision.shapes.get(key)) || shapeOf(workload, revision, admitted);
}

const rejections = new Cache<Revision, { configRevision: number; refusal: CreationRefusal | null }>();

function checkAutopilot(world: World, workload: Workload, revision: Revision): CreationRefusal | null {
  const { configRevision } = world;
  const known = rejections.get(revision);
  if (known?.configRevision === configRevision) return known.refusal;
  const rejection = autopilotVerdict(world, workload, revision.template)?.rejection;
  const refusal: CreationRefusal | null = rejection
    ? { cause: 'autopilot', ...rejection, detail: rejectionMessage(rejection, workload.manifest.metadata.name) }
    : null;
  rejections.set(revision, { configRevision, refusal });
  return refusal;
}

/** The validating plugins, in the API server's order. They run after every mutating one. */
export const validatePod = (
  world: World,
  workload: Workload,
  revision: Revision,
  shape: PodShape,
): CreationRefusal | null =>
  checkAutopilot(world, workload, revision) ??
  checkClassSelectors(world, shape) ??
  checkLimitRanges(world, shape) ??
  checkQuotas(world, shape);
