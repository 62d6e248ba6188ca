import { sumBy, uniq } from 'es-toolkit';
import type { PoolView } from '../../../engine/views/views';
import { formatTaint } from '../../../kube/taints';
import { LABEL } from '../../../kube/well-known';
import type { CoreCatalog } from '../../../text/english-core';
import type { PlaygroundState } from '../../state/store';
import { holdsSelection, selectedName } from '../../state/view-selectors';
import type { Outline } from './layout';

/** The names of nodes, and of zones, differ only at the end. */
export const endingOf = (name: string): string => name.slice(name.lastIndexOf('-') + 1);

/** Something about a pool that decides which pods run there. */
export interface Mark {
  kind: 'priority' | 'spot' | 'gpu' | 'taint' | 'pin' | 'memory';
  text: string;
  help: string;
}

export function marksOf(
  { config }: PlaygroundState,
  { name, gpusPerNode, standing }: PoolView,
  t: CoreCatalog,
): Mark[] {
  const words = t.stage.pools.pool;
  const spec = config?.pools.find((pool) => pool.name === name);
  const gpus = spec?.gpu?.count ?? gpusPerNode;
  const marks: Mark[] = [];
  if (standing) {
    const { priority, noPriority } = t.gke.classes;
    const number = standing.rule === null ? null : standing.rule + 1;
    marks.push({
      kind: 'priority',
      text: String(number ?? '–'),
      help: number ? priority(number, standing.name) : noPriority(standing.name),
    });
  }
  if (spec?.spot)
    marks.push({
      kind: 'spot',
      text: spec.preemptible ? t.controls.panel.preemptible : words.spot,
      help: words.spotHelp,
    });
  if (gpus > 0) {
    const text = words.gpus(gpus, spec?.gpu?.type.replace(/^nvidia-(tesla-)?/, '').toUpperCase() ?? 'GPU');
    marks.push({ kind: 'gpu', text, help: `${words.gpusHelp}: ${text}` });
  }
  // The row's name and the Spot mark stand for the taints that Autopilot adds.
  const implied: string[] = config?.settings.mode === 'autopilot' ? [LABEL.computeClass, LABEL.spot] : [];
  if (standing) implied.push(LABEL.computeClass);
  for (const taint of (spec?.taints ?? []).filter(({ key }) => !implied.includes(key)).map(formatTaint)) {
    marks.push({ kind: 'taint', text: taint.replace(/:\w+$/, ''), help: words.taintHelp(taint) });
  }
  for (const app of config?.affinities[name] ?? []) marks.push({ kind: 'pin', text: app, help: words.pinHelp(app) });
  return marks;
}

const MOST_POOLS = 24;

/** With many pools, only the first few and the one that holds the selection. */
function drawnPools(state: PlaygroundState): PoolView[] {
  const { pools = [], nodes = [] } = state.view ?? {};
  if (pools.length <= MOST_POOLS) return pools;
  const selected = selectedName(state, 'pool') ?? nodes.find((node) => holdsSelection(node, state))?.pool;
  const last = pools.slice(MOST_POOLS).find(({ name }) => name === selected);
  return last ? [...pools.slice(0, MOST_POOLS - 1), last] : pools.slice(0, MOST_POOLS);
}

export const countOtherPools = ({ view }: PlaygroundState): number =>
  Math.max(0, (view?.pools.length ?? 0) - MOST_POOLS);

/** About how many letters a line of a pool's heading holds. An icon takes three. */
const LETTERS_PER_LINE = 22;

export const linesFor = (marks: Mark[]): number =>
  Math.min(marks.length, Math.ceil(sumBy(marks, ({ text }) => text.length + 4) / LETTERS_PER_LINE));

/** The pools of a class stand together, in the order in which it tries them. */
function byClass({ standing: a }: PoolView, { standing: b }: PoolView): number {
  if (!a || !b) return Number(Boolean(a)) - Number(Boolean(b));
  return a.name.localeCompare(b.name, 'en') || Math.sign(a.tier - b.tier) || 0;
}

export function outlineOf(state: PlaygroundState, t: CoreCatalog): Outline {
  const { config, nodeColumns, view } = state;
  const pools = drawnPools(state)
    .toSorted(byClass)
    .map((pool) => {
      const slots = new Map(config?.pools.find(({ name }) => name === pool.name)?.zones.map((zone) => [zone, 0]));
      for (const range of nodeColumns.get(pool.name)?.zones ?? []) slots.set(range.zone, range.slots);
      return { name: pool.name, lines: 2 + linesFor(marksOf(state, pool, t)), slots, group: pool.standing?.name };
    });
  // A disk may be in a zone that no pool reaches, which is why its pod waits.
  const zones = uniq([
    ...pools.flatMap(({ slots }) => [...slots.keys()]),
    ...(view?.disks ?? []).map(({ zone }) => zone),
  ]).toSorted();
  return {
    zones,
    pools: pools.map((pool) => ({ ...pool, slots: zones.map((zone) => pool.slots.get(zone) ?? null) })),
    nodes: sumBy(view?.pools ?? [], ({ targetNodes }) => targetNodes),
  };
}
