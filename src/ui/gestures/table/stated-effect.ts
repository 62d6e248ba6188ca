import type { MenuCatalog } from '../../../text/menu-catalog';
import type { Effect } from '../../../worker/effects';
import type { Entry } from './entry';

export interface StatedEffect {
  text: string;
  /** Choosing the entry would do nothing. */
  isRefused: boolean;
}

function describe(effect: Effect, words: MenuCatalog['effects']): (string | false)[] {
  switch (effect.kind) {
    case 'cordons':
    case 'uncordons':
      return [words[effect.kind](effect.nodes)];
    case 'drains': {
      const { pods, held, budget } = effect;
      if (budget === null) return [words.drains(pods)];
      return [held === pods ? words.blocked(budget) : words.drainsSome(pods - held, held, budget)];
    }
    case 'losesNodes':
      return [words.losesNodes(effect.nodes, effect.pods)];
    case 'losesPods':
    case 'replaces':
      return [words[effect.kind](effect.pods)];
    case 'taintEvicts':
      return [words.taintEvicts(effect.pods), effect.later > 0 && words.taintEvictsLater(effect.later)];
    case 'taintBars':
      return [words.taintBars(effect.apps)];
    case 'moves':
      return [words.moves(effect.pods, effect.of), effect.roomless > 0 && words.roomless(effect.roomless)];
    default:
      return [words[effect.kind]];
  }
}

/** The worker's counts, followed by what the entry says of itself. */
export function stateEffect({ says, refusal }: Entry, effect: Effect | null, { effects }: MenuCatalog): StatedEffect {
  if (refusal !== undefined) return { text: refusal, isRefused: true };
  const isRefused = effect?.kind === 'alreadySo' || effect?.kind === 'noNode' || effect?.kind === 'noPod';
  const parts = [...(effect ? describe(effect, effects) : []), !isRefused && (says ?? false)];
  return { text: effects.joined(parts.filter((part) => part !== false)), isRefused };
}
