import { X } from 'lucide-react';
import { Suspense, useEffect, useRef, useState, type ReactNode } from 'react';
import { usePhone } from '../../state/hooks/use-phone';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { Button } from '../Button';
import { onDemand } from '../on-demand';
import { useDialog } from './dialogs';
import { placeToast } from './toast-place';
import { showToast, useToast, type Toast } from './toasts';

const EquivalentCommands = onDemand(async () => (await import('./EquivalentCommands')).EquivalentCommands);

const TOAST_MS = 6000;

function ToastCard({ toast }: { toast: Toast }): ReactNode {
  const { shell } = useText();
  const [inUse, setInUse] = useState(false);
  const { message, changes, about, action, lasting } = toast;
  useEffect(() => {
    const timer = inUse || lasting ? undefined : setTimeout(() => showToast(null), TOAST_MS);
    return () => clearTimeout(timer);
  }, [inUse, lasting]);
  const isPhone = usePhone();
  const card = useRef<HTMLDivElement>(null);
  const selected = usePlayground(({ target }) => target);
  useEffect(() => {
    const element = card.current;
    if (!element?.parentElement) return undefined;
    const observer = new ResizeObserver(() => placeToast(element, about ?? [], selected, isPhone));
    // The chips grow when a fault starts.
    for (const each of [element, element.parentElement, document.querySelector('[data-chips]')])
      if (each) observer.observe(each);
    return () => observer.disconnect();
  }, [about, selected, isPhone]);
  const runAction = (): void => {
    showToast(null);
    action?.run();
  };
  return (
    <div
      ref={card}
      className="pointer-events-auto absolute inset-x-2 bottom-[calc(var(--chips-top,0px)+0.5rem)] mx-auto flex w-fit max-w-[min(34rem,100%-1rem)] flex-wrap items-center gap-x-2 gap-y-1 rounded-xl border bg-surface p-1.5 shadow-pop data-[place=bottom]:bottom-1 data-[place=top]:top-1 data-[place=top]:bottom-auto"
      onPointerEnter={() => setInUse(true)}
      onPointerLeave={() => setInUse(false)}
      onFocus={() => setInUse(true)}
      onBlur={() => setInUse(false)}
    >
      <p className="min-w-0 flex-1 pl-1.5 wrap-anywhere">{message}</p>
      {action && (
        <Button size="small" className="max-lg:h-11 max-lg:px-3" onClick={runAction}>
          {action.label}
        </Button>
      )}
      <Button
        variant="ghost"
        size="small"
        icon={X}
        className="max-lg:size-11"
        aria-label={shell.dismiss}
        onClick={() => showToast(null)}
      />
      {changes && <EquivalentCommands changes={changes} />}
    </div>
  );
}

/** Floats in the nearest positioned box, clear of what it is about. */
export function Toasts(): ReactNode {
  const { toast, serial } = useToast();
  return (
    <div role="status" data-toasts className="pointer-events-none absolute inset-0 z-20">
      {toast && <ToastCard key={serial} toast={toast} />}
    </div>
  );
}

export function Dialogs(): ReactNode {
  const { dialog, serial } = useDialog();
  return <Suspense key={serial}>{dialog}</Suspense>;
}
