import type { CaEvidence, ClusterState, PoolState } from '../../engine/ca-gke/evidence';
import type { Finding } from '../../engine/history/decision';
import type { Catalog } from '../catalog';
import type { Explanation } from '../explanation';
import { formatPercent } from '../format';
import { explainMigration, standingRemedies, standingSteps } from './ca-classes';
import { cooldownSteps, describePods, limitAmount, limitFigure, turnOnAutoscaling } from './ca-common';
import { explainNapRefusal } from './ca-nap';
import { explainExpendable, explainNoScaleUp, explainWaiting } from './ca-pending';
import { explainDrainFailure, explainScaleDown, explainUnneeded } from './ca-scale-down';
import { explainFailure, explainScaleUp } from './ca-scale-up';
import { explainStay } from './ca-stays';
import { hold, note } from './parts';

function explainPool(evidence: PoolState, t: Catalog): Explanation {
  const words = t.ca.pool;
  const { pool, autoscaling, zones, autoProvisioned, computeClass } = evidence;
  const title = words.title(
    pool,
    zones.reduce((total, { nodes }) => total + nodes, 0),
  );
  if (!autoscaling) return { title, sentence: words.fixed(pool), remedies: [turnOnAutoscaling(evidence, t)] };
  const { minNodes, maxNodes, total } = autoscaling;
  const sizes = total ? [evidence.nodes] : zones.map(({ nodes }) => nodes);
  return {
    title,
    sentence: words.autoscaled(pool, minNodes, maxNodes, zones.length > 1 ? (total ? 'total' : 'zone') : null),
    ...(computeClass && { remedies: standingRemedies(computeClass, t) }),
    steps: [
      ...(computeClass ? standingSteps(computeClass, t) : []),
      ...(autoProvisioned ? [note(words.provisioned)] : []),
      ...zones.flatMap(({ zone, nodes, booting, unneeded, backoffUntil }) => [
        note(words.zone(zone, nodes, booting, unneeded)),
        ...(backoffUntil === null ? [] : [hold(words.backoff(zone), backoffUntil)]),
      ]),
      ...(sizes.every((nodes) => nodes >= maxNodes) ? [hold(words.atMax)] : []),
      ...(sizes.some((nodes) => nodes < minNodes) ? [note(words.belowMin)] : []),
    ],
  };
}

function explainCluster(evidence: ClusterState, t: Catalog): Explanation {
  const words = t.ca.cluster;
  const { autoscaledPools, autoProvisioning, expander, threshold, unneededSeconds, limits, cooldown } = evidence;
  if (autoscaledPools === 0 && !autoProvisioning) return { title: words.title, sentence: words.off };
  return {
    title: words.title,
    sentence: words.on(autoscaledPools, autoProvisioning),
    steps: [
      note(words.adds(expander)),
      note(words.removes(formatPercent(threshold * 100), unneededSeconds)),
      ...limits.map(({ resource, used, limit }) =>
        note(t.ca.limits.use(limitFigure(resource, used), limitAmount(resource, limit, t))),
      ),
      ...(evidence.placeholders ?? []).map(({ owner, wanted, placed }) =>
        (placed < wanted ? hold : note)(t.ca.classes.placeholders(placed, describePods(wanted, owner, t))),
      ),
      ...cooldownSteps(cooldown, t),
    ],
  };
}

export function explainCa({ evidence }: Finding<CaEvidence>, t: Catalog): Explanation {
  switch (evidence.kind) {
    case 'ca.scaleUp':
      return explainScaleUp(evidence, t);
    case 'ca.scaleUpFailed':
      return explainFailure(evidence, t);
    case 'ca.noScaleUp':
      return explainNoScaleUp(evidence, t);
    case 'ca.podWaiting':
      return explainWaiting(evidence, t);
    case 'ca.expendable':
      return explainExpendable(evidence, t);
    case 'ca.nodeStays':
      return explainStay(evidence, t);
    case 'ca.unneeded':
      return explainUnneeded(evidence, t);
    case 'ca.scaleDown':
      return explainScaleDown(evidence, t);
    case 'ca.drainFailed':
      return explainDrainFailure(evidence, t);
    case 'ca.migration':
      return explainMigration(evidence, t);
    case 'ca.pool':
      return explainPool(evidence, t);
    case 'ca.cluster':
      return explainCluster(evidence, t);
    case 'ca.raisedToMinimum': {
      const { pool, zone, from, to } = evidence;
      return { title: t.ca.pool.raisedTitle(pool, from, to), sentence: t.ca.pool.raised(pool, zone, from, to) };
    }
    case 'ca.unhealthy':
      return { title: t.ca.cluster.unhealthyTitle, sentence: t.ca.cluster.unhealthy(evidence.unready, evidence.total) };
    case 'nap.refused':
      return explainNapRefusal(evidence, t);
    case 'nap.poolDeleted':
      return { title: t.ca.nap.deletedTitle(evidence.machineType), sentence: t.ca.nap.deleted(evidence.pool) };
  }
}
