import { DAY, HOUR, MINUTE, parseDuration } from '../../kube/duration';

// Reads what a heading, or the unit after a number, says about the requests that it counts.

/** The seconds that one number counts over, or `unclear` for a unit that cannot be read. */
export type Period = number | 'unclear';

const PERIOD_NAMES: [names: string, seconds: number][] = [
  ['s|se[ck]s?|seconde?s?|sekunden?|segundos?|秒間?', 1],
  ['m|mins?|minut[eo][ns]?|分間?', MINUTE],
  ['h|hrs?|hours?|std|stunden?|heures?|horas?|時間?', HOUR],
  ['d|days?|tage?|jours?|d[ií]as?|日間?', DAY],
  ['w|wk|weeks?|wochen?|週間?', 7 * DAY],
];
const PERIOD_PATTERNS = PERIOD_NAMES.map(([names, seconds]) => [new RegExp(`^(?:${names})$`), seconds] as const);
const AMOUNT = String.raw`(\d+(?:\.\d+)?)?[ _-]?`;
const PERIOD = `${AMOUNT}(${PERIOD_NAMES.map(([names]) => names).join('|')})(?![a-z\\d])`;
const COUNTED =
  'req(?:uest|uête)?s?|ops?|msgs?|messages?|quer(?:y|ies)|events?|hits?|calls?|views?|visits?|orders?|transactions?|tx|' +
  'counts?|anfragen?|aufrufe|zugriffe|anzahl|solicitudes|peticiones|リクエスト|アクセス|件|回|数';
const PER = '(?<![a-z])(?:per|pro|je|par|por|every|each|alle)[ _-]?';
const PER_PERIOD = new RegExp(`(?:${PER}|毎 ?)${PERIOD}`);
const SLASH_PERIOD = new RegExp(`(\\S*) ?/ ?${PERIOD}`);
const PERIOD_PER = /(\d+)? ?(秒|分|時|日|週)間? ?(?:あたり|当た?り|ごと|毎|単位|平均)/;
const COUNTS_PER_PERIOD = /(\d+)? ?(秒|分|時|日|週)間の?(?:リクエスト|アクセス|件)/;
const ANY_PERIOD = new RegExp(`(?:[([] ?|(?<![a-z\\d.-])(?=\\d))${PERIOD}`);
const ENDS_COUNTED = new RegExp(`(?:(?<![a-z])k?(?:${COUNTED}|[1#crqnk])|[([)\\]])$`);
const SHORTHANDS: [RegExp, number][] = [
  [/(?<![a-z])k?(?:req|[rqct])ps(?![a-z])|sekündlich/, 1],
  [/(?<![a-z])k?(?:req|[rqoct])pm(?![a-z])|minütlich/, MINUTE],
  [/(?<![a-z])k?(?:req|[rqt])ph(?![a-z])/, HOUR],
  [/(?<![a-z])k?(?:req|[rq])pd(?![a-z])/, DAY],
];
/** Words that may give the period, or only how often a rate was sampled, or something else again. */
const HINTS =
  /hourly|daily|weekly|monthly|minutely|stündlich|täglich|日次|月間|あたり|当たり|ごと|毎|interval|(?<![a-z])(?:per|pro|je|par|por)[ _-]/;
const NAMES_PERIOD = /(?<![a-z-])(?:mins?(?![a-z])|minut|hours?(?![a-z])|stunden?|tages)|分間|時間別|日別/;
const OTHER_UNIT = /%|[([](?:ms|[kmg]i?b|cores)[)\]]|(?<![a-z-])(?:bytes|latency|latenz|percent)(?![a-z-])|レイテンシ/;
const OVER_COUNTED = new RegExp(`(?<![a-z-])(?:${COUNTED}) ?/`);
const SCALES: [RegExp, number][] = [
  [/(?<![a-z])(?:millions|mio|millionen)(?![a-z])|百万/, 1e6],
  [/万(?:件|回|リクエスト)|[([]万/, 1e4],
  [
    /(?<![a-z])(?:thousands|tsd|tausend|k ?(?:req\w*|[rq]p[smh]))(?![a-z])|[x×*] ?1[,.]?000(?![\d,.])|[([](?:k|1[,.]?000s|'?000s?)[)\]]|千(?:件|回|リクエスト)|[([]千/,
    1e3,
  ],
];

/** Label values and URL paths can hold anything, such as `/m`. */
function wordsOf(heading: string): string {
  return heading
    .replace(/\{.*\}|\{.*$|\w+ ?= ?(?:"[^"]*"|\S+)|\w+:\/\/\S+|\b(?:GET|POST|PUT|PATCH|DELETE|HEAD) \S+/g, ' ')
    .replace(/(?:^|(?<=[\s:"'(]))(?:\/[^\s/)]+){2,}|^\/\S+|\S+\/v\d+\/\S+/g, ' ')
    .replace(/(?<=[a-z])Per(?=[A-Z\d])/g, ' per ')
    .toLowerCase();
}

function secondsOf(amount: string | undefined, name = ''): Period {
  return Number(amount ?? 1) * (PERIOD_PATTERNS.find(([names]) => names.test(name))?.[1] ?? 0) || 'unclear';
}

/** `rate(…)` is per second and `increase(…[5m])` per its range. Arithmetic on either could mean anything. */
function periodOfQuery(query: string): Period | null {
  const [, name] = /(?<![a-z_])(i?rate|increase|delta|count_over_time|sum_over_time) ?\(.*\[/.exec(query) ?? [];
  if (!name) return null;
  const isRate = name.endsWith('rate');
  if (/[*/]/.test(query)) return isRate && /^[^*/]*\* ?60\W*$|^60 ?\*[^*/]*$/.test(query) ? MINUTE : 'unclear';
  return isRate ? 1 : parseDuration(/\[([^\]:]*)/.exec(query)?.[1] ?? '') || 'unclear';
}

function periodAfterSlash(words: string): Period | null {
  const [whole, before = '', amount, name = ''] = SLASH_PERIOD.exec(words) ?? [];
  if (whole === undefined) return null;
  // `shop/m` may be a name, and `checkout /m` a path.
  const isUnit = before === '' || ENDS_COUNTED.test(before) || name === 's' || amount !== undefined;
  return isUnit || (!/^[a-z]$/.test(name) && !before.includes('/')) ? secondsOf(amount, name) : 'unclear';
}

/** Null if the text says nothing of a period. */
export function periodIn(heading: string): Period | null {
  const words = wordsOf(heading);
  const spelt = PER_PERIOD.exec(words) ?? PERIOD_PER.exec(words) ?? COUNTS_PER_PERIOD.exec(words);
  const candidates = [
    periodOfQuery(words),
    periodAfterSlash(words),
    SHORTHANDS.find(([name]) => name.test(words))?.[1] ?? null,
    spelt && secondsOf(spelt[1], spelt[2]),
  ];
  const stated = candidates.find((each) => typeof each === 'number');
  if (stated !== undefined) return stated;
  // Recording rules are named like `job:requests:rate5m`.
  if (/(?<![a-z])i?rate\d+[smh]/.test(words)) return 1;
  const hinted =
    candidates.includes('unclear') ||
    [HINTS, ANY_PERIOD, NAMES_PERIOD, OTHER_UNIT, OVER_COUNTED].some((hint) => hint.test(words));
  return hinted ? 'unclear' : null;
}

/** Whether the text is all a unit of requests: `req/s`, `rpm`, `件/分`. */
const UNIT = new RegExp(`^(?:${COUNTED}|[crq])?(?: ?(?:/|per |pro |p) ?${PERIOD})?$`, 'i');
export const isRateUnit = (text: string): boolean => UNIT.test(text);

/** What the numbers under a heading such as `Requests (thousands)` are to be multiplied by. */
export const scaleIn = (heading: string): number => SCALES.find(([name]) => name.test(wordsOf(heading)))?.[1] ?? 1;

/** Prometheus' convention, or a word that says so. */
export const namesCounter = (heading: string): boolean =>
  /\w_total(?![a-z_])|counter|cumulative|running total|kumul|zähler|累計|累積/.test(wordsOf(heading));

/** Whether a heading names a number of requests, and not a rate. */
export const namesTotal = (heading: string): boolean =>
  /(?<![a-z])(?:count|increase|delta|summe|anzahl|number of|total[ _]req\w*|req\w* total)(?![a-z])|合計|件数|総数/.test(
    wordsOf(heading),
  );
