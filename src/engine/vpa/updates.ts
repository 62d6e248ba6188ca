import type { PodSpec } from '../../kube/objects/pod';
import { readmitted } from '../api/autopilot';
import { evictPod, findForbiddingBudget } from '../api/eviction';
import { resizePod } from '../api/pod-shapes';
import type { PlaceablePod } from '../cluster/placement';
import { podEvent } from '../cluster/pods';
import type { Pod, Workload, World } from '../cluster/world';
import { recordDecision, recordEvent } from '../history/history';
import { restartResizedContainers } from '../kubelet/resize';
import { applyRecommendation } from './admission';
import type { VpaEntry } from './entries';
import type { Fallback, Obstacle, UpdateStatus } from './evidence';
import { recommendationFinding } from './findings';
import { answerResize } from './in-place';
import { reviewWorkload, toReview, type PodVerdict } from './review';
import { canAddNodes, replacementFor, type RoomFinder } from './room';
import { updateQueue, workThrough } from './updater';

// Carries out the updater's verdicts in the simulated world.

/** What the VPAs of one pass share. */
export interface Pass {
  world: World;
  findRoom: RoomFinder;
  roomRequests: PlaceablePod[];
}

type Attempt = Obstacle | Extract<UpdateStatus, { code: 'evicted' }> | { code: 'resized' };

/** Continues the wait from the previous pass. Null once it has timed out. */
function waitFor(
  code: 'awaiting-room' | 'resize-deferred',
  seconds: number,
  now: number,
  earlier: Obstacle | undefined,
): Obstacle | null {
  const until = earlier?.code === code ? earlier.until : now + seconds;
  return now < until ? { code, until } : null;
}

function tryResize(world: World, pod: Pod, spec: PodSpec, earlier: Obstacle | undefined): Attempt | Fallback {
  if (!world.rules.vpaInPlaceResize || !pod.node) return 'unavailable';
  const answer = answerResize(pod, pod.node, spec);
  if (answer === 'accepted') {
    const before = pod.shape.spec;
    resizePod(world, pod, spec);
    restartResizedContainers(world, pod, before);
    return { code: 'resized' };
  }
  if (answer !== 'deferred') return answer;
  const gaveUp = earlier !== undefined && earlier.code !== 'resize-deferred';
  const wait = gaveUp ? null : waitFor('resize-deferred', world.rules.vpaResizeDeferralSeconds, world.time, earlier);
  return wait ?? 'deferred-too-long';
}

function awaitRoom(pass: Pass, pod: Pod, spec: PodSpec, earlier: Obstacle | undefined): Obstacle | null {
  const { world } = pass;
  // A new node cannot help a DaemonSet pod, which is tied to its node.
  if (pod.pinnedNode || (earlier?.code !== 'awaiting-room' && !canAddNodes(world))) return null;
  const replacement = replacementFor(pod, spec);
  if (pass.findRoom(pod, replacement)) return null;
  const wait = waitFor('awaiting-room', world.rules.vpaRoomWaitSeconds, world.time, earlier);
  if (wait) pass.roomRequests.push(replacement);
  return wait;
}

function attemptUpdate(pass: Pass, entry: VpaEntry, verdict: PodVerdict, earlier: Obstacle | undefined): Attempt {
  const { world } = pass;
  const pod = verdict.pod.source;
  const spec = readmitted(world, pod.workload, applyRecommendation(verdict.pod.spec, entry), pod.revision.template);
  const resize = entry.config.mode === 'InPlaceOrRecreate' ? tryResize(world, pod, spec, earlier) : null;
  if (resize !== null && typeof resize === 'object') return resize;
  const budget = findForbiddingBudget(world, pod);
  if (budget !== null) return { code: 'disruption-budget', budget };
  const wait = verdict.priority.scaleUp ? awaitRoom(pass, pod, spec, earlier) : null;
  if (wait) return wait;
  evictPod(world, pod);
  return { code: 'evicted', fallback: resize };
}

const EVENT_MESSAGES = {
  evicted: 'Pod was evicted by VPA Updater to apply resource recommendation.',
  resized: 'Pod was resized in place by VPA Updater.',
};

/** Returns the verdicts of a pass that changed nothing, and otherwise null. */
export function updatePods(pass: Pass, entry: VpaEntry, workload: Workload): PodVerdict[] | null {
  const { world } = pass;
  const earlier = entry.obstacles;
  const resizesInPlace = entry.config.mode === 'InPlaceOrRecreate' && world.rules.vpaInPlaceResize;
  const verdicts = reviewWorkload(world, entry, workload);
  let acted = false;
  entry.obstacles = new Map();
  workThrough(updateQueue(verdicts), (verdict) => {
    const pod = verdict.pod.source;
    if (resizesInPlace && pod.phase === 'Pending') return false;
    const outcome = attemptUpdate(pass, entry, verdict, earlier.get(pod));
    if (outcome.code !== 'evicted' && outcome.code !== 'resized') {
      entry.obstacles.set(pod, outcome);
      // A waiting pod uses its share of the budget, so room is requested only for pods that may be evicted together.
      return outcome.code !== 'disruption-budget';
    }
    const finding = recommendationFinding(world, entry, toReview(verdict, outcome));
    recordDecision(world, finding);
    recordEvent(world, podEvent(pod, 'Normal', finding.reason, EVENT_MESSAGES[outcome.code]));
    return (acted = true);
  });
  return acted ? null : verdicts;
}
