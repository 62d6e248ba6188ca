import { onDemand } from '../on-demand';

/** For the small forms that are written beside the controls of the first screen. */
export const FormDialog = onDemand(async () => (await import('./FormDialog')).FormDialog);
