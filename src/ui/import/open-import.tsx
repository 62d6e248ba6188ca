import { isValidElement, type ReactNode } from 'react';
import { onDemand } from '../on-demand';
import { openDialog } from '../overlays/dialogs';

const ImportDialog = onDemand(async () => (await import('./ImportDialog')).ImportDialog);

export const openImport = (): void => openDialog(<ImportDialog />);

export const openTrafficImport = (app: string): void => openDialog(<ImportDialog app={app} />);

export const isImportDialog = (dialog: ReactNode): boolean => isValidElement(dialog) && dialog.type === ImportDialog;
