import type { Decision } from '../../engine/history/decision';
import type { Catalog } from '../catalog';

/** Of the first workload that an HPA scaled. */
function recapHpa(actions: Decision[], t: Catalog): string[] {
  const words = t.workshop.tour.recap;
  const syncs = actions.flatMap(({ controller, evidence }) =>
    controller === 'HPA' && evidence.kind === 'hpa.sync' ? [evidence] : [],
  );
  const [first] = syncs;
  if (!first) return [];
  const { app } = first.hpa;
  const counts = syncs.filter(({ hpa }) => hpa.app === app).map(({ sync }) => sync.desired);
  const [start, peak, now = 0] = [first.sync.current, Math.max(...counts), counts.at(-1)];
  if (peak <= start) return [words.lowered(app, start, now)];
  return [now < peak ? words.raisedAndLowered(app, start, peak, now) : words.raised(app, start, peak)];
}

function recapCa(actions: Decision[], t: Catalog): string[] {
  const words = t.workshop.tour.recap;
  let [added, removed] = [0, 0];
  for (const { evidence } of actions) {
    if (evidence.kind === 'ca.scaleUp') for (const { from, to } of evidence.increases) added += to - from;
    else if (evidence.kind === 'ca.scaleDown') removed += 1 + evidence.others;
  }
  if (added === 0) return removed === 0 ? [] : [words.removed(removed)];
  return [removed === 0 ? words.added(added) : words.addedAndRemoved(added, removed)];
}

/** What the HPA and the cluster autoscaler have each done by `time`, in a sentence each. */
export function recap(decisions: Decision[], time: number, t: Catalog): string {
  const actions = decisions.filter((decision) => decision.acted && decision.time <= time);
  const sentences = [...recapHpa(actions, t), ...recapCa(actions, t)];
  return sentences.length > 0 ? t.common.sentences(sentences) : t.workshop.tour.recap.nothing;
}
