import type { LucideIcon } from 'lucide-react';
import { onDemand } from '../kit/on-demand';
import { openDialog } from '../kit/overlays/dialogs';
import { endGesture } from './gesture-store';

/** A command of the page itself, such as Import or an example to open. */
export interface PageCommand {
  id: string;
  label: string;
  icon?: LucideIcon;
  /** Its keyboard shortcut. */
  keys?: string;
  /** The heading to list it under, if not Commands. */
  group?: string;
  run: () => void;
}

const Palette = onDemand(async () => (await import('./palette/Palette')).Palette);

/** It opens at once, and lists the commands from `loadMore` when they arrive. */
export function openPalette(commands: PageCommand[], loadMore: () => Promise<PageCommand[]>): void {
  endGesture();
  openDialog(<Palette commands={commands} loadMore={loadMore} />);
}
