import { ExternalLink, GraduationCap, Maximize, PanelBottom, PanelLeft, PanelRight, QrCode, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTitle } from '../files/session/use-title';
import { presentFragment } from '../files/share/links';
import { showQrCode } from '../files/share/show-qr';
import { IconButton } from '../kit/Button';
import { openGallery } from '../learn/gallery/open-gallery';
import { togglePanel } from '../learn/present/stage';
import {
  addressOf,
  IS_EMBEDDED,
  OPTIONAL_PANELS,
  toggleFullScreen,
  togglePresenting,
  usePresenting,
} from '../state/modes';
import { useText } from '../state/text';
import { Playback } from '../charts/Playback';
import { ScenarioMenu } from './topbar/ScenarioMenu';

const PANEL_ICONS = { controls: PanelLeft, side: PanelRight, charts: PanelBottom };

function PanelToggles(): ReactNode {
  const { panels } = useText().workshop.present;
  const folded = usePresenting((state) => state.folded);
  return OPTIONAL_PANELS.map((panel) => (
    <IconButton
      key={panel}
      icon={PANEL_ICONS[panel]}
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
    <header className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-3 gap-y-1 border-b px-3 py-1.5 sm:grid-cols-[minmax(0,1fr)_auto_1fr] sm:*:order-none! sm:*:col-span-1!">
      <div className="flex min-w-0 gap-1">
        <h1 className={IS_EMBEDDED ? 'truncate font-semibold' : 'sr-only'}>{title}</h1>
        {!IS_EMBEDDED && (
          <>
            <ScenarioMenu />
            <IconButton icon={GraduationCap} label={t.lessons.gallery.open} onClick={() => openGallery()} />
          </>
        )}
      </div>
      <Playback />
      <div className="flex items-center justify-end gap-0.5">
        <PanelToggles />
        {IS_EMBEDDED ? (
          <FullPageLink />
        ) : (
          <>
            <IconButton icon={QrCode} label={qr.title} className="ml-2" onClick={showQrCode} />
            {document.fullscreenEnabled && (
              <IconButton icon={Maximize} label={present.keys.fullScreen} onClick={toggleFullScreen} />
            )}
            <IconButton icon={X} label={present.stop} onClick={togglePresenting} />
          </>
        )}
      </div>
    </header>
  );
}
