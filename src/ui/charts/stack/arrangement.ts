import { create } from 'zustand';
import { usePlayground } from '../../state/store';
import { keyOf, type ChartSpec } from '../specs/chart-spec';

interface Arrangement {
  /** These stay at the top, whatever is selected. */
  pinned: Pick<ChartSpec, 'id' | 'owner'>[];
  /** The key of the chart that is taller than the others. */
  enlarged: string | null;
}

const UNARRANGED: Arrangement = { pinned: [], enlarged: null };

export const useArrangement = create<Arrangement>(() => UNARRANGED);

usePlayground.subscribe(({ opened }, before) => {
  if (opened !== before.opened) useArrangement.setState(UNARRANGED);
});

export function togglePinned({ id, owner }: ChartSpec): void {
  const { pinned } = useArrangement.getState();
  const others = pinned.filter((pin) => keyOf(pin) !== keyOf({ id, owner }));
  useArrangement.setState({ pinned: others.length < pinned.length ? others : [...pinned, { id, owner }] });
}

export function toggleEnlarged(spec: ChartSpec): void {
  useArrangement.setState(({ enlarged }) => ({ enlarged: enlarged === keyOf(spec) ? null : keyOf(spec) }));
}
