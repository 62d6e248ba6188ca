import { Code } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '../../kit/Button';
import { copyText } from '../../kit/clipboard';
import { Disclosure } from '../../kit/form/groups';
import { Checkbox, CopyField } from '../../kit/inputs';
import { openDialog } from '../../kit/overlays/dialogs';
import { addressOf } from '../../state/modes';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { titleOf } from '../session/title';
import { QrDialog, QrPreview } from './QrCode';
import { useShortFragment } from './short-fragment';
import { iframeSnippet } from './snippet';

function EmbedFields({ fragment }: { fragment: string }): ReactNode {
  const t = useText();
  const words = t.workshop.embed;
  const title = usePlayground(({ scenario }) => titleOf(scenario, t));
  const short = useShortFragment();
  // A short link opens at the start, which suits a lesson but would lose any other moment.
  const wantsStart = usePlayground(({ scenario, time }) => scenario.lesson !== undefined || time === 0);
  const [large, setLarge] = useState(false);
  const [attempt, setAttempt] = useState<{ snippet: string; copied: boolean } | null>(null);
  const snippet = iframeSnippet(
    addressOf((wantsStart && short) || fragment, large ? ['embed', 'present'] : ['embed']),
    words.frameTitle(title),
  );
  return (
    <>
      <CopyField
        text={words.snippet}

        className="font-mono"
        value={snippet}
      />
      <Checkbox text={{ label: words.largeType, help: '' }} checked={large} onChange={setLarge} />
      <div className="flex items-center gap-3">
        <Button icon={Code} onClick={() => void copyText(snippet).then((copied) => setAttempt({ snippet, copied }))}>
          {words.copy}
        </Button>
        <p aria-live="polite" className="text-muted">
          {attempt?.snippet === snippet && (attempt.copied ? words.copied : words.notCopied)}
        </p>
      </div>
    </>
  );
}

/** Sharing by QR code and by embedding. */
export function ShareExtras({ url, onClose }: { url: string; onClose: () => void }): ReactNode {
  const fragment = new URL(url).hash.slice(1);
  return (
    <>
      <QrPreview fragment={fragment} onEnlarge={() => openDialog(<QrDialog fragment={fragment} onClose={onClose} />)} />
      <Disclosure label={useText().workshop.embed.title}>
        <EmbedFields fragment={fragment} />
      </Disclosure>
    </>
  );
}
