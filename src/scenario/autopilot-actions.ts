import { broken, type Problem } from '../kube/schema/problem';
import { tagChange, type Change } from './actions';
import { refusedByAutopilot } from './cluster-spec';

/** Why an Autopilot cluster refuses the change. Its nodes can be cordoned and drained, but not configured. */
export function autopilotProblemsOf(change: Change): Problem[] {
  const { kind, body } = tagChange(change);
  if (kind === 'cluster')
    return refusedByAutopilot(body).map((field) => ({ ...broken('autopilotSetting'), path: [kind, field] }));
  const configuresNodes =
    ['pool', 'taint', 'label'].includes(kind) ||
    (kind === 'annotate' && body.node !== undefined) ||
    (kind === 'delete' && (body.kind === 'NodePool' || body.kind === 'Node'));
  return configuresNodes ? [{ ...broken('autopilotNodes'), path: [kind] }] : [];
}
