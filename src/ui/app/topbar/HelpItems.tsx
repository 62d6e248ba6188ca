import { BookA, CloudCheck, CloudDownload, CloudOff, Presentation, Signpost } from 'lucide-react';
import type { ReactNode } from 'react';
import { MenuItem, MenuSeparator } from '../../kit/Menu';
import { onDemand } from '../../kit/on-demand';
import { openDialog } from '../../kit/overlays/dialogs';
import { startTour } from '../../learn/tour/tour';
import { togglePresenting } from '../../state/modes';
import { useText } from '../../state/text';
import { useOffline } from '../offline/offline';

const GlossaryDialog = onDemand(async () => (await import('../../kit/glossary/GlossaryDialog')).GlossaryDialog);

const OFFLINE_ICONS = { saving: CloudDownload, ready: CloudCheck, unavailable: CloudOff };

/** The end of the settings menu. */
export function HelpItems(): ReactNode {
  const { present, glossary, tour, offline } = useText().workshop;
  const status = useOffline();
  const StatusIcon = OFFLINE_ICONS[status];
  return (
    <>
      <MenuItem icon={Presentation} label={present.start} onSelect={togglePresenting} />
      <MenuItem icon={BookA} label={glossary.title} onSelect={() => openDialog(<GlossaryDialog />)} />
      <MenuItem icon={Signpost} label={tour.replay} onSelect={startTour} />
      <MenuSeparator />
      <p role="menuitem" aria-disabled className="flex items-center gap-2 px-2 py-1 text-xs text-muted">
        <StatusIcon aria-hidden className="size-4" />
        {offline[status]}
      </p>
    </>
  );
}
