import { clsx } from 'clsx';
import { Maximize2 } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { useText } from '../text';
import { shortFragment } from './links';
import { addressOf } from './modes';
import { drawQr, QR_CAPACITY, type QrDrawing } from './qr';

const IS_LOCAL = ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);

interface Code {
  drawing: QrDrawing | null;
  /** The address, if it is short enough to type. */
  short: string | null;
  notes: string[];
}

function useCode(fragment: string): Code {
  const words = useText().workshop.qr;
  return useMemo(() => {
    const short = shortFragment();
    const url = addressOf(short ?? fragment);
    const drawing = drawQr(url);
    const notes = drawing
      ? [short !== null && words.short, drawing.dense && words.dense, IS_LOCAL && words.local]
      : [words.tooLong(url.length, QR_CAPACITY)];
    return { drawing, short: short === null ? null : url, notes: notes.filter((note) => note !== false) };
  }, [fragment, words]);
}

/** Dark on white in either theme, since not every scanner reads the reverse. */
function Picture({ drawing: { size, path }, className }: { drawing: QrDrawing; className: string }): ReactNode {
  return (
    <svg
      role="img"
      aria-label={useText().workshop.qr.image}
      viewBox={`0 0 ${size} ${size}`}
      shapeRendering="crispEdges"
      className={clsx('aspect-square shrink-0 rounded-lg border bg-[#fff]', className)}
    >
      <path d={path} />
    </svg>
  );
}

export function QrPreview({ fragment, onEnlarge }: { fragment: string; onEnlarge: () => void }): ReactNode {
  const words = useText().workshop.qr;
  const { drawing, notes } = useCode(fragment);
  return (
    <div className="flex items-center gap-x-4 gap-y-2 max-sm:flex-col">
      {drawing && <Picture drawing={drawing} className={drawing.dense ? 'w-56' : 'w-44'} />}
      <div className="grid justify-items-start gap-1.5 text-xs text-muted">
        <h3 className="text-sm font-medium text-ink">{words.title}</h3>
        {notes.map((note) => (
          <p key={note}>{note}</p>
        ))}
        {drawing && (
          <Button icon={Maximize2} className="text-ink" onClick={onEnlarge}>
            {words.enlarge}
          </Button>
        )}
      </div>
    </div>
  );
}

/** As large as the window allows, for a room to scan. */
export function QrDialog({ fragment, onClose }: { fragment: string; onClose: () => void }): ReactNode {
  const words = useText().workshop.qr;
  const { drawing, short, notes } = useCode(fragment);
  return (
    <Dialog wide title={words.title} description={drawing ? words.help : notes.join(' ')} onClose={onClose}>
      {drawing && (
        <div className="flex flex-col items-center gap-1 px-5 pb-4 text-center">
          <Picture
            drawing={drawing}
            className={
              short ? 'w-[min(100%,90dvh/var(--enlarge)-9.5rem)]' : 'w-[min(100%,90dvh/var(--enlarge)-7.5rem)]'
            }
          />
          {short && <p className="text-xl font-semibold wrap-anywhere">{short}</p>}
          <p className="text-xs text-muted">{notes.join(' ')}</p>
        </div>
      )}
    </Dialog>
  );
}
