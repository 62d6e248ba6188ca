import { useShallow } from 'zustand/react/shallow';
import { usePlayground } from '../../state/store';
import type { Declared } from './lookups';

const NOTHING: Declared = { manifests: [], apps: {} };

export const useDeclared = (): Declared =>
  usePlayground(useShallow(({ config }) => (config ? { manifests: config.manifests, apps: config.apps } : NOTHING)));
