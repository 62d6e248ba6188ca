import { create } from 'zustand';
import { onDemand } from '../kit/on-demand';
import type { Rank } from './layout/ranks';

/** Null until `LoadRank` has been rendered, or the user has moved the pointer or pressed a key. */
export const useRank = create<{ rank: Rank | null }>(() => ({ rank: null }));

export const LoadRank = onDemand(async () => {
  useRank.setState({ rank: (await import('./layout/rank-calls')).rankCalls });
  return () => null;
});
