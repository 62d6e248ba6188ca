import { Maximize2 } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { Button } from '../../kit/Button';
import { Dialog } from '../../kit/Dialog';
import { addressOf } from '../../state/modes';
import { useText } from '../../state/text';
import { drawQr, QR_CAPACITY, type QrDrawing } from './qr';
import { useShortFragment } from './short-fragment';

const IS_LOCAL = ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);

const PREVIEW_PX = 180;

interface Code {
  drawing: QrDrawing | null;
  /** The address, if it is short enough to type. */
  short: string | null;
  notes: string[];
}

function useCode(fragment: string): Code {
  const words = useText().workshop.qr;
  const short = useShortFragment();
  return useMemo(() => {
    if (short === undefined) return { drawing: null, short: null, notes: [] };
    const url = addressOf(short ?? fragment);
    const drawing = drawQr(url);
    const notes = drawing
      ? [short !== null && words.short, drawing.dense && words.dense, IS_LOCAL && words.local]
      : [words.tooLong(url.length, QR_CAPACITY)];
    return { drawing, short: short === null ? null : url, notes: notes.filter((note) => note !== false) };
  }, [fragment, short, words]);
}

/** Dark on white in either theme, since not every scanner reads the reverse. */
function QrImage({ drawing: { size, path }, width }: { drawing: QrDrawing; width: string }): ReactNode {
  return (
    <svg
      role="img"
      aria-label={useText().workshop.qr.image}
      viewBox={`0 0 ${size} ${size}`}
      shapeRendering="crispEdges"
      className="aspect-square max-w-full shrink-0 rounded-lg bg-[#fff] ring ring-line"
      style={{ width }}
    >
      <path d={path} />
    </svg>
  );
}

/** A whole number of pixels to a module: uneven modules scan badly. */
const previewWidth = ({ size, dense }: QrDrawing): string =>
  `${size * (dense ? 2 : Math.max(3, Math.floor(PREVIEW_PX / size)))}px`;

export function QrPreview({ fragment, onEnlarge }: { fragment: string; onEnlarge: () => void }): ReactNode {
  const words = useText().workshop.qr;
  const { drawing, notes } = useCode(fragment);
  return (
    <div className="flex flex-wrap items-center justify-center gap-x-4 gap-y-2">
      {drawing && <QrImage drawing={drawing} width={previewWidth(drawing)} />}
      <div className="grid flex-1 basis-32 justify-items-start gap-1.5 text-xs text-muted">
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

/** The dialog's height minus its text, rounded to whole screen pixels per module at any zoom. */
const fullWidth = ({ size }: QrDrawing, textRem: number): string =>
  `round(down, 90dvh / var(--enlarge) - ${textRem}rem, ${size}px / var(--enlarge))`;

/** Shows the code as large as the window allows, for an audience to scan. */
export function QrDialog({ fragment, onClose }: { fragment: string; onClose: () => void }): ReactNode {
  const { workshop, common } = useText();
  const words = workshop.qr;
  const { drawing, short, notes } = useCode(fragment);
  return (
    <Dialog wide title={words.title} description={drawing ? words.help : common.sentences(notes)} onClose={onClose}>
      {drawing && (
        <div className="flex flex-col items-center gap-1 px-5 pb-4 text-center">
          <QrImage drawing={drawing} width={fullWidth(drawing, short ? 9.5 : 7.5)} />
          {short && <p className="text-xl font-semibold wrap-anywhere">{short}</p>}
          <p className="text-xs text-muted">{common.sentences(notes)}</p>
        </div>
      )}
    </Dialog>
  );
}
