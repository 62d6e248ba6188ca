import { DAY, HOUR, MINUTE, parseDuration, toSeconds } from '../../kube/duration';
import { LIMITS } from '../../kube/schema/limits';
import { DEFAULT_PEAK_SECONDS, type Load } from '../app-spec';
import { DEFAULT_START, parseStartTime, timeOfDayAt, type StartTime } from '../start-time';

// `kubectl top` prints no time. What a request costs follows from the load at the moment it was run.

type Point = [seconds: number, rate: number];

export type MomentTrouble = 'unknown' | 'unreadable' | 'outside' | 'whichDay';

export interface LoadRange {
  average: number;
  peak: number;
}

/** Loads within this ratio count as equal. It is the HPA's tolerance. */
const SAME_LOAD = 0.1;
const POINTS_IN_A_WAVE = 288;
const RATE = /^(\d+(?:\.\d+)?) ?(?:rps|req\/s|\/s)$/;
const DATED = /^(\d{4}[-/]\d\d[-/]\d\d)[ t](.+?) ?(z|[+-]\d\d:\d\d)?$/;
const CLOCK =
  /^(?:day ?(\d+),? +|(\d+) ?日目 ?)?(\d{1,2})(?:[:.時]([0-5]\d)分?(?::([0-5]\d))?|時|(?= ?[ap]m)) ?([ap]m)?$/;

function pointsOf(load: Load, start = DEFAULT_START): Point[] {
  if (typeof load === 'number') return [[0, load]];
  if ('points' in load) return load.points.map(([time, rate]) => [toSeconds(time), rate]);
  const { min, max } = 'wave' in load ? load.wave : load.daily;
  const period = 'wave' in load ? toSeconds(load.wave.period) : DAY;
  const peakAt =
    'wave' in load ? period / 2 : toSeconds(load.daily.peakAt ?? DEFAULT_PEAK_SECONDS) - timeOfDayAt(start, 0);
  return Array.from({ length: POINTS_IN_A_WAVE + 1 }, (_, index) => {
    const time = (period * index) / POINTS_IN_A_WAVE;
    return [time, min + ((max - min) * (1 + Math.cos((2 * Math.PI * (time - peakAt)) / period))) / 2];
  });
}

const repeats = (load: Load): boolean => typeof load === 'object' && (!('points' in load) || load.repeat === true);
const highest = (rates: number[]): number => rates.reduce((a, b) => Math.max(a, b), 0);
const areAlike = (rates: number[]): boolean =>
  rates.every((rate, _, [first = 0]) => Math.abs(rate - first) <= SAME_LOAD * first);

/** The average is over time, however the points are spaced. */
export function rangeOfLoad(load: Load): LoadRange {
  const points = pointsOf(load);
  const peak = highest(points.map(([, rate]) => rate));
  const seconds = (points.at(-1)?.[0] ?? 0) - (points[0]?.[0] ?? 0);
  const requests = points.reduce((sum, [time, rate], index) => {
    const [before, rateBefore] = points[index - 1] ?? [time, rate];
    return sum + ((time - before) * (rate + rateBefore)) / 2;
  }, 0);
  return { average: seconds > 0 ? requests / seconds : peak, peak };
}

export const isSteady = (load: Load): boolean =>
  areAlike((typeof load === 'object' && 'points' in load ? load.points : pointsOf(load)).map((point) => point[1]));

/** Null outside the points. */
function rateAt(load: Load, points: Point[], at: number): number | null {
  const length = points.at(-1)?.[0] ?? 0;
  const time = repeats(load) ? at - length * Math.floor(at / length) : at;
  const index = points.findLastIndex(([each]) => each <= time);
  const [from, to] = [points[index], points[index + 1]];
  if (!from) return null;
  if (!to) return from[0] === time ? from[1] : null;
  return from[1] + ((to[1] - from[1]) * (time - from[0])) / (to[0] - from[0]);
}

/** The seconds of the run that `moment` may mean: a time of day occurs once a day. */
function timesOf(moment: string, end: number, start: StartTime): number[] | null {
  const [, date, timeOfDay = moment, zone] = DATED.exec(moment) ?? [];
  const clock = CLOCK.exec(timeOfDay);
  if (!clock) {
    const seconds = /[a-z]$/.test(moment) ? parseDuration(moment) : null;
    return seconds === null ? null : [seconds];
  }
  const [, englishDay, day = englishDay, hours, minutes = 0, seconds = 0, half] = clock;
  if (Number(hours) > (half ? 12 : 24)) return null;
  const hour = half ? (Number(hours) % 12) + (half === 'pm' ? 12 : 0) : Number(hours);
  const time = hour * HOUR + Number(minutes) * MINUTE + Number(seconds);
  if (date !== undefined) {
    const offset = zone === undefined ? null : zone === 'z' ? 'Z' : zone;
    const midnight = parseStartTime(`${date.replaceAll('/', '-')}T00:00:00${offset ?? 'Z'}`);
    return midnight && [midnight.unixSeconds - (offset ? 0 : start.utcOffset) + time - start.unixSeconds];
  }
  const first = time - timeOfDayAt(start, 0);
  if (day !== undefined) return [(Number(day) - 1) * DAY + first];
  return Array.from({ length: 2 + Math.floor(end / DAY) }, (_, index) => index * DAY + first);
}

const plain = (moment: string): string => moment.normalize('NFKC').trim().toLowerCase();

/** The load given directly by a moment such as `180rps`. */
export function statedRate(moment: string | undefined): number | null {
  const rate = Number(RATE.exec(plain(moment ?? ''))?.[1]);
  return rate <= LIMITS.rate ? rate : null;
}

/** The requests per second at `moment`: a time, `peak`, `average` or a rate. A steady load needs none. */
export function loadAtSnapshot(load: Load, typed: string | undefined, start: StartTime): number | MomentTrouble {
  const moment = plain(typed ?? '');
  const stated = statedRate(moment);
  if (stated !== null) return stated;
  if (moment === 'peak' || moment === 'average') return rangeOfLoad(load)[moment];
  if (moment === '') return isSteady(load) ? rangeOfLoad(load).average : 'unknown';
  const points = pointsOf(load, start);
  const times = timesOf(moment, points.at(-1)?.[0] ?? 0, start);
  if (!times) return 'unreadable';
  const rates = times.flatMap((time) => rateAt(load, points, time) ?? []);
  if (rates.length === 0) return isSteady(load) ? rangeOfLoad(load).average : 'outside';
  return areAlike(rates) ? rates.reduce((a, b) => a + b) / rates.length : 'whichDay';
}
