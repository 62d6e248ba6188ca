import type { Expander } from '../../gke/parameters/node-autoscalers';
import { gkePricer } from './gke-price';
import { requestsHelped, upstreamPrice, type PriceScore } from './price';
import type { ScaleUpOption } from './scale-up';
import type { Scan } from './scan';

export interface Score {
  /** The expander's raw value: a price score, a wasted share, a count or a priority. */
  value: number | null;
  price?: PriceScore;
}

interface Rule {
  wants: 'lowest' | 'highest';
  scorer: (scan: Scan) => (option: ScaleUpOption) => Score;
}

export interface Ranking {
  best: ScaleUpOption;
  /** For each expander of the chain, every option's score. */
  scores: Map<Expander, Map<ScaleUpOption, Score>>;
}

export const podCountOf = ({ helped }: Pick<ScaleUpOption, 'helped'>): number =>
  helped.reduce((total, { pods }) => total + pods.length, 0);

const priced = (price: PriceScore): Score => ({ value: price.fit * price.money * price.newPool, price });

/** The unused share of CPU plus that of memory, against capacity. */
function wasteOf(option: ScaleUpOption): number {
  const requests = requestsHelped(option);
  const unused = (resource: 'cpuMilli' | 'memoryBytes'): number => {
    const available = option.template.capacity[resource] * option.nodeCount;
    return (available - requests[resource]) / available;
  };
  return unused('cpuMilli') + unused('memoryBytes');
}

const RULES: Record<Expander, Rule> = {
  'gke-price': {
    wants: 'lowest',
    scorer: (scan) => {
      const price = gkePricer(scan);
      return (option) => priced(price(option));
    },
  },
  price: { wants: 'lowest', scorer: (scan) => (option) => priced(upstreamPrice(scan, option)) },
  'least-waste': { wants: 'lowest', scorer: () => (option) => ({ value: wasteOf(option) }) },
  'least-nodes': { wants: 'lowest', scorer: () => (option) => ({ value: option.nodeCount }) },
  'most-pods': { wants: 'highest', scorer: () => (option) => ({ value: podCountOf(option) }) },
  priority: { wants: 'highest', scorer: () => (option) => ({ value: option.group.priority }) },
  random: { wants: 'lowest', scorer: () => () => ({ value: null }) },
};

/** Lower is better. An option without a score loses to any that has one. */
export function costOf(expander: Expander, score: Score | undefined): number {
  const value = score?.value ?? null;
  if (value === null) return Number.MAX_VALUE;
  return RULES[expander].wants === 'lowest' ? value : -value;
}

function drawOne({ host }: Scan, options: readonly ScaleUpOption[]): ScaleUpOption[] {
  const index = options.length > 1 ? host.draw(options.length) : 0;
  return options.slice(index, index + 1);
}

/** Each expander keeps its best options, and a remaining tie is broken at random. Null if there are none. */
export function rank(scan: Scan, options: readonly ScaleUpOption[]): Ranking | null {
  const scores: Ranking['scores'] = new Map();
  let left = options;
  for (const expander of scan.options.expanders) {
    const score = RULES[expander].scorer(scan);
    const scored = new Map(options.map((option) => [option, score(option)]));
    scores.set(expander, scored);
    const lowest = Math.min(...left.map((option) => costOf(expander, scored.get(option))));
    left = left.filter((option) => costOf(expander, scored.get(option)) === lowest);
    if (expander === 'random') left = drawOne(scan, left);
  }
  const [best] = drawOne(scan, left);
  return best ? { best, scores } : null;
}
