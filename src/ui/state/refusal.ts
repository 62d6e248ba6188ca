import { create } from 'zustand';
import type { Problem } from '../../kube/schema/problem';

/** Why the latest refused edit was refused. What the page accepts is saved and shared, so it must pass as a file would. */
export const useRefusal = create<{ problem: Problem | null }>(() => ({ problem: null }));

export const refuse = (problem: Problem): void => useRefusal.setState({ problem });
