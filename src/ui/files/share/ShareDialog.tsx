import { Copy, Download } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { formatClock } from '../../../text/format';
import { Button } from '../../kit/Button';
import { Dialog, DialogBody, DialogFooter } from '../../kit/Dialog';
import { ErrorBoundary } from '../../kit/ErrorBoundary';
import { copyText } from '../../kit/clipboard';
import { downloadScenario } from '../../kit/download';
import { CopyField, Labelled, TextInput } from '../../kit/inputs';
import { onDemand } from '../../kit/on-demand';
import { askEngine } from '../../state/engine';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';

const ShareExtras = onDemand(async () => (await import('./ShareExtras')).ShareExtras);

/** Some chat and mail programs cut longer links. */
const SAFE_LINK_LENGTH = 2000;

/** Null until the engine is paused at `time`. */
function useRunHash(time: number): string | null {
  const view = usePlayground((state) =>
    state.time === time && !state.playing && state.seekingTo === null ? state.view : null,
  );
  const [answer, setAnswer] = useState<{ view: unknown; hash?: string } | null>(null);
  useEffect(() => {
    if (view) void askEngine((engine) => engine.runHash()).then((hash) => setAnswer({ view, hash }));
  }, [view]);
  return (answer?.view === view && answer?.hash) || null;
}

interface ShareDialogProps {
  url: string;
  time: number;
  copying: Promise<boolean>;
  onClose: () => void;
}

export function ShareDialog({ url, time, copying, onClose }: ShareDialogProps): ReactNode {
  const { share: text, commands } = useText().shell;
  const hash = useRunHash(time);
  const [attempt, setAttempt] = useState(copying);
  const [copied, setCopied] = useState<boolean | null>(null);
  useEffect(() => void attempt.then(setCopied), [attempt]);
  return (
    <Dialog title={text.title} description={text.help(formatClock(time))} onClose={onClose}>
      <DialogBody>
        <CopyField text={text.link} value={url} />
        {url.length > SAFE_LINK_LENGTH && <p className="text-xs text-warning-ink">{text.long(url.length)}</p>}
        <Labelled text={text.hash}>
          {(control) => (
            <TextInput {...control} readOnly className="font-mono" placeholder={text.working} value={hash ?? ''} />
          )}
        </Labelled>
        <ErrorBoundary>
          <ShareExtras url={url} onClose={onClose} />
        </ErrorBoundary>
      </DialogBody>
      <DialogFooter>
        <p role="status" className={copied ? 'mr-auto font-medium text-good-ink' : 'mr-auto text-warning-ink'}>
          {copied !== null && (copied ? text.copied : text.notCopied)}
        </p>
        <Button icon={Download} onClick={downloadScenario}>
          {commands.download}
        </Button>
        <Button variant="primary" icon={Copy} onClick={() => setAttempt(copyText(url))}>
          {text.copy}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
