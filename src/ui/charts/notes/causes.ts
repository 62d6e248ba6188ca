import { toSeconds } from '../../../kube/duration';
import { tagChange, type Action } from '../../../scenario/actions';
import type { Scenario } from '../../../scenario/scenario';
import type { Catalog } from '../../../text/catalog';
import { describeChange } from '../../../text/explain/explain';
import type { Note } from './note';

// The actions that the autoscalers react to.

const moment = (at: number, text: string): Note => ({
  shape: 'moment',
  from: at,
  to: at,
  text,
  color: 'var(--color-muted)',
});

/** A change is called a rise or a fall only from one steady rate to another. */
export function loadNotes({ apps, timeline }: Scenario, app: string, t: Catalog): Note[] {
  const words = t.stage.charts.notes;
  const notes: Note[] = [];
  let level: unknown = apps[app]?.load;
  let settledAt = 0;
  for (const action of timeline) {
    if ('app' in action && action.app.name === app && 'load' in action.app) level = action.app.load;
    if (!('load' in action) || action.load.app !== app) continue;
    const { to, over = 0, for: lasting } = action.load;
    const change = typeof to === 'number' && typeof level === 'number' && action.at >= settledAt ? to - level : 0;
    const direction = change > 0 ? 'up' : change < 0 ? 'down' : 'other';
    notes.push(moment(action.at, (action.by === 'user' ? words.yourLoad : words.load)[direction]));
    if (lasting === undefined) level = to;
    const seconds = lasting === undefined ? toSeconds(over) : toSeconds(lasting) + 2 * toSeconds(over);
    settledAt = Math.max(settledAt, action.at + seconds);
  }
  return notes;
}

function described(action: Action, t: Catalog): Note {
  const text = describeChange(action, t).replace(/[.。]$/, '');
  return moment(action.at, action.by === 'user' ? t.stage.charts.notes.yours(text) : text);
}

export const podActionNotes = (timeline: readonly Action[], app: string, t: Catalog): Note[] =>
  timeline.flatMap((action) => {
    const { kind, body } = tagChange(action);
    return (kind === 'scale' || kind === 'restart' || kind === 'killPod') && body.app === app
      ? described(action, t)
      : [];
  });

const NODE_ACTIONS = new Set(['pool', 'drain', 'failNode', 'reclaim', 'loseZone', 'stockout']);

export const nodeActionNotes = (timeline: readonly Action[], t: Catalog): Note[] =>
  timeline.flatMap((action) => (NODE_ACTIONS.has(tagChange(action).kind) ? described(action, t) : []));
