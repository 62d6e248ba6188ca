import { USUAL_MAX_PODS } from '../../gke/allocatable';
import type { Configuration } from '../export';
import { needsVpa } from '../export-cluster';
import { hasBasicLimits } from '../gcloud';
import { markChanges, WARNINGS, type Disruption, type Marked } from './changes';
import { Expression, writeHcl, writeValue, type Item } from './hcl';
import { CLUSTER_LABEL, clusterBody, poolBody, type Pool } from './resources';

/** Changes to one resource that replace or remove running nodes. The cluster's name is empty. */
export interface Replacement {
  name: string;
  kind: Disruption;
  fields: string[];
}

export interface TerraformExport {
  /** The cluster and pools of `after`, with their differences from `before` marked. */
  terraform: string;
  replacements: Replacement[];
}

const HEADER: Item[] = [
  {
    comment: 'For the google provider, version 7. Only simulated settings are here: no network, identity or security.',
  },
  { comment: 'For a cluster that exists, copy the marked lines into its own resources, and read the plan.' },
  { comment: 'Applied as it is, this makes a new regional cluster. Node counts are per zone, unless they say total.' },
  { name: 'variable', labels: ['cluster'], body: [{ name: 'type', value: new Expression('string') }] },
];

const ownPools = ({ settings, pools }: Configuration): Pool[] => (settings.mode === 'autopilot' ? [] : pools);

/** A resource's label cannot begin with a digit. */
const labelOf = ({ name }: Pool): string => name.replace(/[^\w-]/g, '_').replace(/^(?![a-z])/i, '_');

function replacementsOf(name: string, { disruptions }: Marked): Replacement[] {
  // A resource that is replaced takes its nodes with it.
  const whole = disruptions.filter(({ kind }) => kind === 'cluster' || kind === 'pool');
  const shown = whole.length > 0 ? whole : disruptions;
  return [...new Set(shown.map(({ kind }) => kind))].map((kind) => ({
    name,
    kind,
    fields: shown.filter((each) => each.kind === kind).map(({ field }) => field),
  }));
}

export function exportTerraform(before: Configuration, after: Configuration): TerraformExport {
  const { autoProvisioning, resourceLimits, mode, parameters } = after.settings;
  // Workloads that were not imported may need the VPA, so it is never turned off.
  const cluster = markChanges(
    clusterBody(before, after, needsVpa(before)),
    clusterBody(after, before, needsVpa(before) || needsVpa(after)),
  );
  const lacksLimits = mode !== 'autopilot' && autoProvisioning && !hasBasicLimits(resourceLimits);
  const items: Item[] = [
    ...HEADER,
    ...(lacksLimits
      ? [{ comment: 'INCOMPLETE: auto-provisioning needs resource_limits for both cpu and memory.' }]
      : []),
    { name: 'resource', labels: ['google_container_cluster', CLUSTER_LABEL], body: cluster.body },
  ];
  const replacements = replacementsOf('', cluster);
  const earlier = new Map(ownPools(before).map((pool) => [pool.name, pool]));
  const maxPods = parameters.maxPodsPerNode ?? USUAL_MAX_PODS;
  for (const pool of ownPools(after)) {
    const old = earlier.get(pool.name);
    earlier.delete(pool.name);
    const marked = markChanges(poolBody(old ?? pool, pool, maxPods), poolBody(pool, old ?? pool, maxPods));
    if (!old) items.push({ comment: 'ADDED: a new pool.' });
    items.push({ name: 'resource', labels: ['google_container_node_pool', labelOf(pool)], body: marked.body });
    replacements.push(...replacementsOf(pool.name, marked));
  }
  for (const name of earlier.keys()) {
    items.push({ comment: `REMOVED: the pool ${writeValue(name)}` }, { comment: WARNINGS.deleted });
    replacements.push({ name, kind: 'deleted', fields: [] });
  }
  return { terraform: writeHcl(items), replacements };
}
