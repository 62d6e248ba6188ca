import { create } from 'zustand';
import type { Problem } from '../../kube/schema/problem';

/** Why the latest edit was refused. Edits are saved and shared, so they are validated like files. */
export const useRefusal = create<{ problem: Problem | null }>(() => ({ problem: null }));

export const refuse = (problem: Problem): void => useRefusal.setState({ problem });
