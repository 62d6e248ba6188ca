import { isZoneName, zonesBeside } from '../../../gke/zones';
import type { Fields } from '../../../kube/schema/plain-data';
import type { SourceDocument } from '../../import/documents';
import { noteAt, type ImportNote, type Remark } from '../../import/notes';
import { textOf } from '../../import/objects';
import { clusterFields, poolFields } from './api-fields';
import { readTerraformOutput, type Block, type Concealment, type Resource, type TerraformOutput } from './resources';

const [CLUSTER, POOL] = ['google_container_cluster', 'google_container_node_pool'];
const DEFAULT_POOL = 'default-pool';
const ZONES_OF_REGIONAL_CLUSTER = 3;
const WORKLOAD_TYPE =
  /^(?:helm_release|kubectl_manifest|kubernetes_(?:manifest|deployment|stateful_set|daemon_?set|horizontal_pod_autoscaler))/;

/** A resource is read without these if they are sensitive. Without any other, it would be a different resource. */
const DISPENSABLE = /(?:^|\.)(?:name|labels|taint|(?:min_)?master_version|disk_type|image_type)$/;
/** Any other that a plan does not know is nearly always one that the configuration leaves to GKE's default. */
const NEEDED_IN_PLAN =
  /(?:^|\.)(?:labels|taint|machine_type|spot|preemptible|m(?:in|ax)_node_count|total_\w+|maximum|count|enable_autopilot)$/;

export interface TerraformReading {
  /** In the shape of gcloud's output. */
  documents: SourceDocument[];
  notes: ImportNote[];
  isPlan: boolean;
}

/** `cluster` is a name, or an id that ends in it. A plan does not know the id of a cluster that it makes. */
function belongsTo(pool: Pick<Resource, 'module' | 'body'>, cluster: Resource, clusters: Resource[]): boolean {
  const path = pool.body.identity('cluster')?.split('/');
  if (path) {
    const [location, home] = [path.at(-3) ?? pool.body.identity('location'), cluster.body.identity('location')];
    return path.at(-1) === cluster.body.identity('name') && (!location || !home || location === home);
  }
  const made = clusters.filter(({ body }) => !body.identity('id'));
  const near = made.filter(({ module }) => module === pool.module);
  const candidates = near.length > 0 ? near : made;
  return candidates.length === 1 && candidates[0] === cluster;
}

/** The cluster's state lists every pool, also those that have, or had, a resource of their own. */
function inlinePools({ body }: Resource, separate: Pick<Resource, 'body'>[]): Block[] {
  const taken = new Set(separate.map((pool) => pool.body.identity('name')));
  if (body.get('remove_default_node_pool') === true) taken.add(DEFAULT_POOL);
  return body.blocks('node_pool').filter((pool) => !taken.has(pool.identity('name') ?? ''));
}

class Reader {
  readonly notes: ImportNote[] = [];
  private readonly document: SourceDocument;
  private readonly output: TerraformOutput;

  constructor(document: SourceDocument, output: TerraformOutput) {
    [this.document, this.output] = [document, output];
  }

  note({ at }: Resource, kind: string, name: unknown, remark: Remark): void {
    const object = { kind, name: textOf(name) ?? '' };
    this.notes.push(noteAt({ file: this.document.file, line: this.document.lineOf(at), object }, remark));
  }

  /** Reports what was concealed. False if the resource cannot do without it. */
  private accepts(resource: Resource, kind: string, name: unknown, { concealed }: Block): boolean {
    const fieldsThatAre = (why: Concealment): string[] =>
      [...concealed].flatMap(([field, each]) => (each === why ? field : []));
    const sensitive = fieldsThatAre('sensitive');
    const needed = sensitive.filter((field) => !DISPENSABLE.test(field));
    const unknown = fieldsThatAre('unknown').filter((field) => NEEDED_IN_PLAN.test(field));
    if (needed.length > 0)
      this.note(resource, kind, name, { code: 'terraform-needs-sensitive', values: { fields: needed } });
    else if (sensitive.length > 0)
      this.note(resource, kind, name, { code: 'terraform-sensitive', values: { fields: sensitive } });
    if (needed.length === 0 && unknown.length > 0)
      this.note(resource, kind, name, { code: 'terraform-unknown', values: { fields: unknown } });
    return needed.length === 0;
  }

  /** A zonal cluster's `node_locations` are those beside its own zone. */
  private zonesOf(resource: Resource, kind: string, name: unknown): string[] | undefined {
    const [location, listed] = [textOf(resource.body.get('location')), resource.body.get('node_locations')];
    const zones = Array.isArray(listed) ? listed.map((zone) => textOf(zone) ?? '') : [];
    if (location && isZoneName(location)) return [...new Set([location, ...zones])].toSorted();
    if (zones.length > 0) return zones;
    const assumed = zonesBeside(`${location ?? 'us-central1'}-b`).slice(0, location ? ZONES_OF_REGIONAL_CLUSTER : 1);
    this.note(resource, kind, name, { code: 'terraform-zones', values: { zones: assumed } });
    return assumed;
  }

  /** `fallback` stands in for a name that is sensitive, or not known yet. */
  pool(resource: Resource, body: Block, fallback: string, isAlone = false): Fields[] {
    const fields = poolFields(body, this.output.isPlan);
    const name = fields.name ?? fallback;
    const locations = fields.locations ?? (isAlone ? this.zonesOf(resource, 'NodePool', name) : undefined);
    return this.accepts(resource, 'NodePool', name, body) ? [{ ...fields, name, locations, at: resource.at }] : [];
  }

  separatePools(pools: Resource[], isAlone = false): Fields[] {
    return pools.flatMap((pool, index) => {
      const label = pool.label.toLowerCase().replace(/[^a-z\d]+/g, '-');
      const isShared = pools.some((other) => other !== pool && other.label === pool.label);
      return this.pool(pool, pool.body, isShared ? `${label}-${index + 1}` : label, isAlone);
    });
  }

  cluster(resource: Resource, pools: Resource[], deleted: Pick<Resource, 'body'>[]): Fields[] {
    const { body } = resource;
    const name = body.get('name') ?? resource.label;
    const fields = { ...clusterFields(body), name, locations: this.zonesOf(resource, 'Cluster', name) };
    const inline = inlinePools(resource, [...pools, ...deleted]);
    if (!this.accepts(resource, 'Cluster', name, body)) return [];
    if (body.get('enable_autopilot') === true) return [{ ...fields, nodePools: [] }];
    // A cluster that is yet to be made describes its default pool at its own top level.
    const hasImpliedPool =
      !body.identity('id') && !body.block('node_pool').exists && !body.get('remove_default_node_pool');
    const implied = hasImpliedPool
      ? this.pool(resource, body.only(['initial_node_count', 'node_config']), DEFAULT_POOL)
      : [];
    const listed = inline.flatMap((pool, index) => this.pool(resource, pool.apart(), `pool-${index + 1}`));
    return [{ ...fields, nodePools: [...implied, ...listed, ...this.separatePools(pools)] }];
  }
}

/** The first cluster of a state or a plan, with its pools. */
export function readTerraform(document: SourceDocument): TerraformReading {
  const noteOnFile = (remark: Remark): ImportNote =>
    noteAt({ file: document.file, line: document.lineOf([]), object: null }, remark);
  const output = readTerraformOutput(document.value);
  if (!output) return { documents: [], notes: [noteOnFile({ code: 'terraform', values: {} })], isPlan: false };
  const { isPlan, resources, deleted } = output;
  const all = resources.filter(({ type }) => type === CLUSTER);
  const clusters = all.some(({ isData }) => !isData) ? all.filter(({ isData }) => !isData) : all;
  const pools = resources.filter(({ type }) => type === POOL);
  const [first, ...others] = clusters;
  const [firstPool] = pools;
  const anchor = first ?? firstPool;
  if (!anchor)
    return { documents: [], notes: [noteOnFile({ code: 'terraform-no-cluster', values: {} })], isPlan: false };

  const reader = new Reader(document, output);
  const isOwn = (pool: Pick<Resource, 'module' | 'body'>): boolean =>
    first ? belongsTo(pool, first, clusters) : pool.body.identity('cluster') === anchor.body.identity('cluster');
  const own = pools.filter(isOwn);
  const described = first
    ? reader.cluster(
        first,
        own,
        deleted.filter((each) => each.type === POOL && isOwn(each)),
      )
    : reader.separatePools(own, true);
  for (const other of [...others, ...pools.filter((pool) => !isOwn(pool))]) {
    const kind = other.type === POOL ? 'NodePool' : 'Cluster';
    reader.note(other, kind, other.body.get('name') ?? other.label, { code: 'second-cluster', values: {} });
  }
  const workloads = resources.filter(({ type, isData }) => !isData && WORKLOAD_TYPE.test(type)).length;
  return {
    documents: described.map((value) => ({
      ...document,
      value,
      lineOf: ([key, index]) => {
        const pool =
          key === 'nodePools' && Array.isArray(value.nodePools) ? (value.nodePools[Number(index)] as Fields) : value;
        return document.lineOf(Array.isArray(pool.at) ? pool.at : anchor.at);
      },
    })),
    notes: [noteOnFile({ code: 'terraform-read', values: { isPlan, workloads } }), ...reader.notes],
    isPlan: isPlan && described.length > 0,
  };
}
