import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { Suspense, useEffect, useLayoutEffect, useRef, useState, type ReactNode, type Ref } from 'react';
import { useSize } from '../../state/hooks/use-size';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { Button } from '../Button';
import { onDemand } from '../on-demand';
import { useDialog } from './dialogs';
import { hidesSelection } from './hides-selection';
import { showToast, useToast, type Toast } from './toasts';

const EquivalentCommands = onDemand(async () => (await import('./EquivalentCommands')).EquivalentCommands);

const TOAST_MS = 5000;

function ToastCard({ toast, ref }: { toast: Toast; ref: Ref<HTMLDivElement> }): ReactNode {
  const { shell } = useText();
  const [inUse, setInUse] = useState(false);
  const { message, changes, action, lasting } = toast;
  useEffect(() => {
    const timer = inUse || lasting ? undefined : setTimeout(() => showToast(null), TOAST_MS);
    return () => clearTimeout(timer);
  }, [inUse, lasting]);
  const runAction = (): void => {
    showToast(null);
    action?.run();
  };
  return (
    <div
      ref={ref}
      className="pointer-events-auto flex max-w-lg min-w-0 animate-appear flex-wrap items-center gap-2 rounded-xl border bg-surface p-2 shadow-pop"
      onPointerEnter={() => setInUse(true)}
      onPointerLeave={() => setInUse(false)}
      onFocus={() => setInUse(true)}
      onBlur={() => setInUse(false)}
    >
      <p className="min-w-0 flex-1 pl-1 wrap-anywhere">{message}</p>
      {action && (
        <Button size="small" onClick={runAction}>
          {action.label}
        </Button>
      )}
      <Button variant="ghost" size="small" icon={X} aria-label={shell.dismiss} onClick={() => showToast(null)} />
      {changes && <EquivalentCommands changes={changes} />}
    </div>
  );
}

/** Floats at the bottom of the nearest positioned box, or at its top if it would hide what is selected. */
export function Toasts(): ReactNode {
  const { toast, serial } = useToast();
  const selection = usePlayground((state) => state.selection);
  const [measure, { height }] = useSize();
  const [raisedSerial, setRaisedSerial] = useState<number | null>(null);
  const card = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (card.current && hidesSelection(card.current)) setRaisedSerial(serial);
  }, [serial, selection, height]);
  return (
    <div
      ref={measure}
      role="status"
      data-toasts
      className={clsx(
        'pointer-events-none absolute inset-x-3 z-20 flex justify-center',
        raisedSerial === serial ? 'top-1' : 'bottom-12',
      )}
    >
      {toast && <ToastCard key={serial} ref={card} toast={toast} />}
    </div>
  );
}

export function Dialogs(): ReactNode {
  const { dialog, serial } = useDialog();
  return <Suspense key={serial}>{dialog}</Suspense>;
}
