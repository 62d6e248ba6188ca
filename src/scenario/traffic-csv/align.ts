import { DAY } from '../../kube/duration';
import type { Manifest } from '../../kube/kinds';
import { noteAt, NOWHERE } from '../import/notes';
import type { Scenario } from '../scenario';
import { formatStartTime, startOf, type StartTime } from '../start-time';
import { rounded, type Point } from './points';
import type { TrafficReading } from './read-traffic';

// Puts traffic files on one clock, each at its own times of day.

/** The zones that the cron schedules name. */
export function scheduleZonesOf(manifests: Manifest[]): string[] {
  const names = manifests.flatMap((manifest) => {
    if (manifest.kind === 'CronJob') return manifest.spec.timeZone ?? [];
    if (manifest.kind !== 'ScaledObject') return [];
    return manifest.spec.triggers.flatMap(({ type, metadata }) => (type === 'cron' && metadata?.timezone) || []);
  });
  return [...new Set(names.map(String))];
}

const lengthOf = ({ replays }: TrafficReading): number =>
  replays.reduce((longest, { points }) => Math.max(longest, points?.at(-1)?.[0] ?? 0), 0);

/** What then lies before 0:00 is cut off. */
function delayed(points: Point[], seconds: number): Point[] {
  if (seconds === 0) return points;
  const moved = points.map(([at, rate]): Point => [at + seconds, rate]);
  const [before, kept] = [moved.findLast(([at]) => at < 0), moved.filter(([at]) => at >= 0)];
  const [after] = kept;
  if (!before || after?.[0] === 0) return kept;
  const share = after ? before[0] / (before[0] - after[0]) : 0;
  return [[0, rounded(before[1] + share * ((after?.[1] ?? 0) - before[1]))], ...kept];
}

/** A file of other days than `from` to `to` is moved by whole days, to begin as near to `from` as it can. */
function beginningOf(begins: number, length: number, from: number, to: number): number {
  if (begins <= to && begins + length > from) return begins;
  const nearest = begins - Math.round((begins - from) / DAY) * DAY;
  return nearest + length > from || to > from ? nearest : nearest + DAY;
}

/** Returns the start of the run: `fixed` if there is one, and otherwise the earliest row. */
function alignTraffic(readings: TrafficReading[], fixed: StartTime | undefined): StartTime | undefined {
  const timed = readings.flatMap((reading) => (reading.start ? { reading, ...reading.start } : []));
  const leader = timed.find(({ hasDate }) => hasDate) ?? timed[0];
  if (!leader) return undefined;
  const { unixSeconds: from, utcOffset } = fixed ?? leader;
  const to = fixed ? from : from + lengthOf(leader.reading);
  const begins = timed.map(({ reading, unixSeconds }) => beginningOf(unixSeconds, lengthOf(reading), from, to));
  const unixSeconds = fixed ? from : Math.min(...begins);
  for (const [index, { reading }] of timed.entries()) {
    const delay = (begins[index] ?? 0) - unixSeconds;
    for (const replay of reading.replays) replay.points &&= delayed(replay.points, delay);
    if (reading.start) reading.start = { ...reading.start, unixSeconds };
  }
  return { unixSeconds, utcOffset };
}

/** A running scenario keeps its clock if recorded traffic that stays depends on it. */
function clockToKeep(readings: TrafficReading[], { apps, startTime }: Scenario): string | undefined {
  const replaced = new Set(readings.flatMap(({ replays }) => replays.map(({ app }) => app)));
  const stays = Object.entries(apps).some(
    ([app, { load }]) => !replaced.has(app) && typeof load === 'object' && 'points' in load,
  );
  return stays ? startTime : undefined;
}

/** Times the files' points from 0:00, and returns the scenario's `startTime`. Undefined if no file has times of day. */
export function setClock(readings: TrafficReading[], scenario: Scenario, joined?: Scenario): string | undefined {
  const fixed = joined ? clockToKeep(readings, joined) : scenario.startTime;
  const sound = readings.filter(({ notes }) => notes.every(({ severity }) => severity !== 'refused'));
  const start = alignTraffic(sound, fixed === undefined ? undefined : startOf(fixed));
  if (!start) return undefined;
  const values = { startTime: formatStartTime(start), isZoneAssumed: sound.some((each) => each.start?.withoutZone) };
  const first = sound.find((each) => each.start);
  first?.notes.push(noteAt({ ...NOWHERE, file: first.file }, { code: 'traffic-clock', values }));
  return values.startTime;
}
