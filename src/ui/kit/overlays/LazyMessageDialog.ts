import { onDemand } from '../on-demand';

export const LazyMessageDialog = onDemand(async () => (await import('./MessageDialog')).MessageDialog);
