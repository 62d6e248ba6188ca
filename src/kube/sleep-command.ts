import { DAY, HOUR, MINUTE } from './duration';

const UNIT_SECONDS: Record<string, number> = { '': 1, s: 1, m: MINUTE, h: HOUR, d: DAY };
/** Longer than any run, and than any grace period in use. */
const FOREVER_SECONDS = 365 * DAY;

const SEPARATOR = /&&|\|\||[;\n(){}](?<!\$[({])/;
/** What may precede a command: a shell with its flags, a wrapper or a keyword. */
const LAUNCHER = /^(?:-\w+|\w*sh|pipefail|busybox|env|exec|command|then|else)$/;
const INTERVAL = /^(\d+\.?\d*|\.\d+)([smhd]?)$/;

function intervalSeconds(word: string): number {
  if (/^inf(?:inity)?$/i.test(word)) return FOREVER_SECONDS;
  const [, amount, unit = ''] = INTERVAL.exec(word) ?? [];
  return Number(amount) * (UNIT_SECONDS[unit] ?? 1);
}

/**
 * How long a hook's command sleeps. Its other steps are taken to need no time. `isComplete` is false if it never
 * sleeps, or also waits for a time that it does not state, as in a loop or `sleep $DELAY`.
 */
export function readSleep(command: readonly string[]): { seconds: number; isComplete: boolean } {
  const script = command.join(' ').replaceAll(/\btime\.sleep\(([\d.]+)\)/g, ';sleep $1;');
  let [seconds, sleeps, loopDepth, isKnown] = [0, false, 0, true];
  for (const step of script.split(SEPARATOR)) {
    const words = step.replaceAll(/["']/g, '').trim().split(/\s+/);
    const start = words.findIndex((word) => !LAUNCHER.test(word.slice(word.lastIndexOf('/') + 1)));
    const [path = '', ...rest] = words.slice(start);
    const program = path.slice(path.lastIndexOf('/') + 1);
    if (['while', 'until', 'for'].includes(program)) [loopDepth, isKnown] = [loopDepth + 1, false];
    else if (program === 'done') loopDepth--;
    if (program !== 'sleep' || loopDepth > 0) continue;
    const end = rest.findIndex((word) => /^(?:\d?>|[&|#])/.test(word));
    const total = rest.slice(0, end < 0 ? undefined : end).reduce((sum, word) => sum + intervalSeconds(word), 0);
    if (Number.isNaN(total)) isKnown = false;
    else [seconds, sleeps] = [seconds + total, true];
  }
  return { seconds: Math.min(Math.ceil(seconds), FOREVER_SECONDS), isComplete: sleeps && isKnown };
}
