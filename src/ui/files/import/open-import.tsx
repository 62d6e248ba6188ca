import { isValidElement, type ReactNode } from 'react';
import { onDemand } from '../../kit/on-demand';
import { openDialog } from '../../kit/overlays/dialogs';

const ImportDialog = onDemand(async () => (await import('./ImportDialog')).ImportDialog);

export const openImport = (): void => openDialog(<ImportDialog />);

export const openTrafficImport = (app: string): void => openDialog(<ImportDialog app={app} />);

export const isImportDialog = (dialog: ReactNode): boolean => isValidElement(dialog) && dialog.type === ImportDialog;
