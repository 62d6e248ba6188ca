import { isScaler, isWorkload, qualifiedName, targetAppOf } from '../../kube/manifests';
import { tagChange, type Change, type TaggedChange } from '../../scenario/actions';
import { autopilotProblemsOf } from '../../scenario/autopilot-actions';
import { drainNode, failNode, reclaimNode, setCordoned } from '../cloud/node-trouble';
import type { World } from '../cluster/world';
import type { Subject } from '../history/decision';
import { recordDecision, recordEvent, retractLastDecision } from '../history/history';
import { changeApp, changeBackend, killPods, restartApp, rollBackApp, scaleApp, setLoad } from './apps';
import { recover, startFault, strikeNodes } from './faults';
import { changeAnnotation, changeCluster, changeLabel, changePool, changeTaint, upgradePools } from './infrastructure';
import { applyManifest, deleteObject, patchManifest } from './manifests';
import { onNodes, type ActionResult } from './result';

function carryOut(world: World, { kind, body }: TaggedChange): ActionResult {
  switch (kind) {
    case 'load':
      return setLoad(world, body);
    case 'scale':
      return scaleApp(world, body);
    case 'app':
      return changeApp(world, body);
    case 'backend':
      return changeBackend(world, body);
    case 'restart':
      return restartApp(world, body);
    case 'rollback':
      return rollBackApp(world, body);
    case 'killPod':
      return killPods(world, body);
    case 'apply':
      return applyManifest(world, body);
    case 'patch':
      return patchManifest(world, body);
    case 'delete':
      return deleteObject(world, body);
    case 'pool':
      return changePool(world, body);
    case 'cluster':
      return changeCluster(world, body);
    case 'taint':
      return changeTaint(world, body);
    case 'label':
      return changeLabel(world, body);
    case 'annotate':
      return changeAnnotation(world, body);
    case 'cordon':
    case 'uncordon':
      return onNodes(world, body, (node) => setCordoned(world, node, kind === 'cordon'));
    case 'drain':
      // All are cordoned first, so that no pod moves to a node that is about to be drained.
      return carryOut(world, { kind: 'cordon', body }) ?? onNodes(world, body, (node) => drainNode(world, node));
    case 'upgrade':
      return upgradePools(world, body);
    case 'failNode':
      return strikeNodes(world, body, failNode);
    case 'reclaim':
      return strikeNodes(world, body, reclaimNode);
    case 'recover':
      return recover(world, body);
    default:
      // Only faults compile here, so any other new action needs a case above.
      return startFault(world, kind, body);
  }
}

const CLUSTER: Subject = { kind: 'cluster', name: '' };

function subjectOf(world: World, { kind, body }: TaggedChange): Subject {
  if (kind === 'app' || kind === 'pool') return { kind: kind === 'app' ? 'workload' : 'pool', name: body.name };
  if (kind === 'apply' || kind === 'patch' || kind === 'delete') {
    const manifest = kind === 'apply' ? body : world.manifests.get(`${body.kind}/${qualifiedName(body)}`);
    if (!manifest) return CLUSTER;
    if (isWorkload(manifest)) return { kind: 'workload', name: qualifiedName(manifest.metadata) };
    return isScaler(manifest) ? { kind: 'workload', name: targetAppOf(manifest) } : CLUSTER;
  }
  if ('app' in body && body.app !== undefined) return { kind: 'workload', name: body.app };
  if ('pod' in body && body.pod !== undefined) return { kind: 'pod', name: body.pod };
  if ('node' in body && body.node !== undefined) return { kind: 'node', name: body.node };
  return 'pool' in body && body.pool !== undefined ? { kind: 'pool', name: body.pool } : CLUSTER;
}

/** An action that cannot be carried out does nothing and leaves a warning. */
export function applyChange(world: World, action: Change): void {
  const tagged = tagChange(action);
  const change = { [tagged.kind]: tagged.body } as Change;
  const finding = { controller: 'User', subject: subjectOf(world, tagged) } as const;
  recordDecision(world, { ...finding, reason: tagged.kind, acted: true, evidence: { kind: 'world.action', change } });
  const problems = world.settings.mode === 'autopilot' ? autopilotProblemsOf(change) : [];
  const refusal: ActionResult = problems.length > 0 ? { cause: 'invalid', problems } : carryOut(world, tagged);
  if (!refusal) return;
  // The action's entry is recorded first so that it precedes its consequences. It is removed if the action is refused.
  retractLastDecision(world);
  const evidence = { kind: 'world.action-refused', change, refusal } as const;
  recordDecision(world, { ...finding, reason: 'ActionSkipped', acted: false, evidence });
  const cause = refusal.cause === 'absent' ? `${refusal.kind} "${refusal.name}" not found` : 'it cannot be applied';
  const message = `The ${tagged.kind} action did nothing: ${cause}`;
  recordEvent(world, { type: 'Warning', reason: 'ActionSkipped', object: 'scenario/timeline', message });
}
