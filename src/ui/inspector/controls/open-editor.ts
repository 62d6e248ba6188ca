import type { ReactNode } from 'react';
import type { ConfigView } from '../../../engine/views/views';
import { openDialog } from '../../kit/overlays/dialogs';
import { usePlayground } from '../../state/store';

/** Opens a form on the configuration of this moment. */
export function openEditor(editor: (config: ConfigView) => ReactNode): void {
  const { config } = usePlayground.getState();
  if (config) openDialog(editor(config));
}
