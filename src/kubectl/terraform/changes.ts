import { writeValue, type Item } from './hcl';

/** What a change does to running nodes. */
export type Disruption = 'cluster' | 'pool' | 'nodes' | 'shrink' | 'deleted';

export interface Marked {
  body: Item[];
  disruptions: { kind: Disruption; field: string }[];
}

export const WARNINGS: Record<Disruption, string> = {
  cluster: 'REPLACES THE CLUSTER and all that runs on it.',
  pool: 'REPLACES THE POOL: Terraform deletes it before it makes the new one.',
  nodes: 'REPLACES NODES: GKE recreates them, following upgrade_settings.',
  shrink: 'REMOVES NODES.',
  deleted: 'DELETES THE POOL and its nodes.',
};

/** By the arguments that force a new resource in the provider, and those for which GKE recreates nodes. */
const DISRUPTIONS = new Map<string, Disruption>([
  ['location', 'cluster'],
  ['enable_autopilot', 'cluster'],
  ['spot', 'pool'],
  ['preemptible', 'pool'],
  ['guest_accelerator', 'pool'],
  ['ephemeral_storage_local_ssd_config', 'pool'],
  ['sandbox_config', 'pool'],
  ['max_pods_per_node', 'pool'],
  ['machine_type', 'nodes'],
  ['disk_size_gb', 'nodes'],
  ['disk_type', 'nodes'],
]);

/** These count only at creation. */
const IGNORED = new Set(['initial_node_count', 'remove_default_node_pool']);
/** These are compared whole, since they may be repeated or have no meaning in part. */
const WHOLE_BLOCKS = new Set([
  'taint',
  'resource_limits',
  'guest_accelerator',
  'ephemeral_storage_local_ssd_config',
  'sandbox_config',
]);

type Named = Exclude<Item, { comment: string }>;

const named = (items: Item[]): Named[] => items.filter((item) => 'name' in item);

const valueOf = (item: Named): string =>
  'value' in item ? writeValue(item.value) : `{ ${named(item.body).map(inOneLine).join(', ')} }`;

const inOneLine = (item: Named): string => `${item.name}${'value' in item ? ' = ' : ' '}${valueOf(item)}`;

/** A repeated block is known by its first argument. */
function identityOf(item: Named): string {
  const [first] = 'body' in item && (item.name === 'taint' || item.name === 'resource_limits') ? named(item.body) : [];
  return first ? `${item.name} ${valueOf(first)}` : item.name;
}

function losesNodes(before: Named, after: Named): boolean {
  if (!('value' in before && 'value' in after)) return false;
  const [was, is] = [before.value, after.value];
  if (after.name === 'node_count') return Number(is) < Number(was);
  return (
    after.name === 'node_locations' && Array.isArray(was) && Array.isArray(is) && was.some((zone) => !is.includes(zone))
  );
}

/** `after`, with a comment above all that differs from `before`, and in place of all that it lacks. */
export function markChanges(before: Item[], after: Item[]): Marked {
  const marked: Marked = { body: [], disruptions: [] };
  const mark = (comment: string, { name }: Named, kind = DISRUPTIONS.get(name)): void => {
    marked.body.push({ comment }, ...(kind ? [{ comment: WARNINGS[kind] }] : []));
    if (kind) marked.disruptions.push({ kind, field: name });
  };
  const unmatched = new Set(named(before));
  const take = (matches: (old: Named) => boolean): Named | undefined => {
    const old = [...unmatched].find(matches);
    if (old) unmatched.delete(old);
    return old;
  };
  const kept = new Set(named(after).filter((item) => take((old) => inOneLine(old) === inOneLine(item))));
  for (const item of named(after)) {
    if (kept.has(item) || IGNORED.has(item.name)) {
      marked.body.push(item);
      continue;
    }
    const old = take((each) => identityOf(each) === identityOf(item));
    if (old && 'body' in old && 'body' in item && !WHOLE_BLOCKS.has(item.name)) {
      const inner = markChanges(old.body, item.body);
      marked.disruptions.push(...inner.disruptions);
      marked.body.push({ ...item, body: inner.body });
      continue;
    }
    if (old) mark(`CHANGED from ${valueOf(old)}`, item, losesNodes(old, item) ? 'shrink' : undefined);
    else mark('ADDED', item);
    marked.body.push(item);
  }
  const present = marked.body.splice(0);
  for (const old of unmatched) if (!IGNORED.has(old.name)) mark(`REMOVED: ${inOneLine(old)}`, old);
  // At the end, they cannot be taken for a remark on the next argument.
  marked.body.unshift(...present);
  return marked;
}
