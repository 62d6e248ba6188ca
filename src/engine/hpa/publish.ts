import type { World } from '../cluster/world';
import { foldDecision, recordDecision, recordEvent } from '../history/history';
import type { HpaEntry } from './entries';
import { channelOf, pollFinding, syncFinding } from './findings';
import type { Poll } from './keda';
import type { ComputedSync, Sync } from './sync';
import { eventsOf, type HpaEvent } from './sync-messages';

// Records an HPA's decisions and events.

/** Like Kubernetes' own filter, so that a lasting fault does not push every other event out. */
const WARNING_REPEAT_SECONDS = 300;

/** A recurring cause is recorded again once it has lasted this long. */
const RECORD_AGAIN_AFTER_SECONDS = 300;

const sideOf = ({ winner }: ComputedSync): number => Math.sign((winner.ratio ?? 1) - 1);

/** Equal for syncs that did nothing for the same cause. */
export function foldKeyOf(sync: Sync): string {
  if (sync.outcome === 'failed') return `failed ${sync.firstFailure.failure.code} ${sync.firstFailure.metric.name}`;
  if (sync.outcome !== 'computed') return sync.outcome;
  const { current, limit, hold, winner } = sync;
  if (limit) return `${current} ${limit.reason}`;
  if (hold) return `${current} held`;
  if (winner.recount) return `${current} in doubt`;
  return `${current} ${winner.metric.name} ${winner.rule} ${sideOf(sync)}`;
}

/** Whether `foldKeyOf` would give the same for both, in the usual case. Comparing is far cheaper than making a key. */
function hasSameKey(a: Sync, b: Sync | null): boolean {
  if (a.outcome !== 'computed' || b?.outcome !== 'computed' || a.current !== b.current) return false;
  if (a.limit || b.limit) return a.limit?.reason === b.limit?.reason;
  if (a.hold || b.hold) return a.hold !== null && b.hold !== null;
  if (a.winner.recount || b.winner.recount) return false;
  return a.winner.metric === b.winner.metric && a.winner.rule === b.winner.rule && sideOf(a) === sideOf(b);
}

function publishEvents(world: World, entry: HpaEntry, sync: Sync, foldKey: string): void {
  const troubled = sync.outcome !== 'computed' || sync.readings.some(({ failure }) => failure !== null);
  if (!troubled) entry.lastWarning = null;
  if (sync.desired === sync.current) {
    const { lastWarning } = entry;
    if (!troubled || (lastWarning?.key === foldKey && sync.time - lastWarning.time < WARNING_REPEAT_SECONDS)) return;
    entry.lastWarning = { key: foldKey, time: sync.time };
  }
  const object = `horizontalpodautoscaler/${entry.name}`;
  for (const { type, reason, message } of eventsOf(sync, entry.place)) {
    recordEvent(world, { type, reason, object, namespace: entry.place.namespace, message });
  }
}

export function publishSync(world: World, entry: HpaEntry, sync: Sync): void {
  if (!hasSameKey(sync, entry.last)) entry.foldKey = foldKeyOf(sync);
  const { foldKey } = entry;
  publishEvents(world, entry, sync, foldKey);
  if (sync.desired !== sync.current) {
    entry.recordedKeys = [];
    recordDecision(world, syncFinding(world, entry, sync));
    return;
  }
  // For an idle workload, KEDA's decision is recorded instead of its HPA's.
  if (entry.keda && (sync.outcome === 'disabled' || entry.keda.last?.outcome === 'cooling')) return;
  // A noisy metric alternates between reasons to do nothing. Each is recorded once per replica count.
  const isNew = !entry.recordedKeys.includes(foldKey);
  if (isNew)
    entry.recordedKeys =
      sync.outcome === 'computed' && entry.last?.outcome === 'computed' ? [...entry.recordedKeys, foldKey] : [foldKey];
  const since = entry.unrecorded?.key === foldKey ? entry.unrecorded.since : sync.time;
  entry.unrecorded = null;
  if (foldDecision(world, channelOf(entry), foldKey)) return;
  if (isNew || sync.time - since >= RECORD_AGAIN_AFTER_SECONDS)
    recordDecision(world, syncFinding(world, entry, sync), foldKey);
  else entry.unrecorded = { key: foldKey, since };
}

/** These outcomes persist, and are recorded when they begin. */
const LASTING_EVENTS: Partial<Record<Poll['outcome'], Pick<HpaEvent, 'type' | 'message'>>> = {
  paused: { type: 'Normal', message: 'ScaledObject is paused' },
  held: { type: 'Normal', message: 'ScaledObject is paused' },
  failed: { type: 'Warning', message: 'Triggers defined in ScaledObject are not working correctly' },
  fallback: { type: 'Normal', message: 'At least one trigger is falling back on this scaled object' },
  'unknown-formula': { type: 'Warning', message: 'Scalescope cannot evaluate the formula of scalingModifiers' },
  'missing-target': { type: 'Warning', message: 'failed to ensure HPA is correctly created for ScaledObject' },
};

function stepEvent({ place: { namespace, target } }: HpaEntry, poll: Poll): Pick<HpaEvent, 'type' | 'message'> | null {
  if (poll.outcome !== 'woke' && poll.outcome !== 'slept') return null;
  const verb = poll.outcome === 'woke' ? 'Scaled' : 'Deactivated';
  const message = `${verb} ${target.apiVersion ?? 'apps/v1'}.${target.kind} ${namespace}/${target.name} from ${poll.current} to ${poll.desired}`;
  return { type: 'Normal', message };
}

export function publishPoll(world: World, entry: HpaEntry, poll: Poll, previous: Poll | null): void {
  const lasting = LASTING_EVENTS[poll.outcome];
  if (poll.outcome === 'active' || (lasting && previous?.outcome === poll.outcome && poll.desired === poll.current))
    return;
  const finding = pollFinding(entry, poll);
  recordDecision(world, finding, finding.acted ? undefined : finding.reason);
  const event = lasting ?? stepEvent(entry, poll);
  if (!event) return;
  const object = `scaledobject/${entry.source.metadata.name}`;
  recordEvent(world, { ...event, reason: finding.reason, object, namespace: entry.place.namespace });
}
