import { create } from 'zustand';
import { usePlayground } from '../../../state/store';

/** Whether the author is recording the open run, or previewing what they made. Opening something else ends both. */
export const useAuthoring = create<{ mode: 'recording' | 'previewing' | null }>(() => ({ mode: null }));

usePlayground.subscribe(({ opened }, before) => opened !== before.opened && useAuthoring.setState({ mode: null }));
