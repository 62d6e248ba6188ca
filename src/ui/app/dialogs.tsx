import { onDemand } from '../kit/on-demand';
import { openDialog } from '../kit/overlays/dialogs';

const GlossaryDialog = onDemand(async () => (await import('../kit/glossary/GlossaryDialog')).GlossaryDialog);
const SavedWorkDialog = onDemand(async () => (await import('../files/session/SavedWorkDialog')).SavedWorkDialog);
const ShortcutsDialog = onDemand(async () => (await import('./keyboard/ShortcutsDialog')).ShortcutsDialog);

export const showGlossary = (): void => openDialog(<GlossaryDialog />);
export const showSavedWork = (): void => openDialog(<SavedWorkDialog />);
export const showShortcuts = (): void => openDialog(<ShortcutsDialog />);
