import { ExternalLink, GraduationCap, Maximize, QrCode, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTitle } from '../../files/session/use-title';
import { presentFragment } from '../../files/share/links';
import { showQrCode } from '../../files/share/show-qr';
import { IconButton } from '../../kit/Button';
import { openGallery } from '../../learn/gallery/open-gallery';
import { addressOf, IS_EMBEDDED, toggleFullScreen, togglePresenting } from '../../state/modes';
import { togglePanel, usePanels } from '../../state/panels';
import { useText } from '../../state/text';
import { PAGE_COMMANDS } from '../page-commands';
import { ScenarioMenu } from './ScenarioMenu';

function PanelToggles(): ReactNode {
  const { panels } = useText().workshop.present;
  const folded = usePanels((state) => state.folded);
  return (['charts', 'side'] as const).map((panel) => (
    <IconButton
      key={panel}
      icon={PAGE_COMMANDS[panel].icon}
      label={panels[panel]}
      aria-pressed={!folded.includes(panel)}
      className="aria-pressed:bg-accent-soft aria-pressed:text-accent-ink max-lg:hidden"
      onClick={() => togglePanel(panel)}
    />
  ));
}

/** The link includes the viewer's changes. It is computed only just before use. */
function FullPageLink(): ReactNode {
  const [fragment, setFragment] = useState(location.hash.slice(1));
  const refresh = (): void => setFragment(presentFragment());
  return (
    <a
      href={addressOf(fragment)}
      target="_blank"
      rel="noopener"
      className="flex h-8 items-center gap-1.5 px-2 font-medium whitespace-nowrap text-accent-ink hover:underline"
      onPointerDown={refresh}
      onFocus={refresh}
    >
      {useText().workshop.embed.open}
      <ExternalLink aria-hidden className="size-3.5" />
    </a>
  );
}

/** Replaces the top bar while presenting or embedded. */
export function StageBar(): ReactNode {
  const t = useText();
  const { present, qr } = t.workshop;
  const title = useTitle();
  return (
    <header className="flex h-10 shrink-0 items-center justify-between gap-3 border-b px-3">
      <div className="flex min-w-0 gap-1">
        <h1 className={IS_EMBEDDED ? 'truncate font-semibold' : 'sr-only'}>{title}</h1>
        {!IS_EMBEDDED && (
          <>
            <ScenarioMenu />
            <IconButton icon={GraduationCap} label={t.shell.commands.lessons} onClick={() => openGallery()} />
          </>
        )}
      </div>
      <div className="flex items-center justify-end gap-0.5">
        <PanelToggles />
        {IS_EMBEDDED ? (
          <FullPageLink />
        ) : (
          <>
            <IconButton icon={QrCode} label={qr.title} className="ml-2" onClick={showQrCode} />
            {document.fullscreenEnabled && (
              <IconButton icon={Maximize} label={t.shell.commands.fullScreen} onClick={toggleFullScreen} />
            )}
            <IconButton icon={X} label={present.stop} onClick={togglePresenting} />
          </>
        )}
      </div>
    </header>
  );
}
