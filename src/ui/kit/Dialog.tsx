import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { useText } from '../state/text';
import { Button } from './Button';

interface DialogProps {
  title: string;
  description: string;
  wide?: boolean;
  /** Fills nearly the whole screen, regardless of content. */
  full?: boolean;
  /** If set, a click outside does not close the dialog, so input is not lost. */
  holdsInput?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** The element that gets focus on close. For a menu item it is the menu's button, as the menu has closed. */
function findOpener(): Element | null {
  const menuButtonId = document.activeElement?.closest('[role=menu]')?.getAttribute('aria-labelledby');
  return menuButtonId ? document.getElementById(menuButtonId) : document.activeElement;
}

/** Open for as long as it is rendered. Its children are usually a DialogBody and a DialogFooter. */
export function Dialog({ title, description, wide, full, holdsInput, onClose, children }: DialogProps): ReactNode {
  const t = useText();
  const [opener] = useState(findOpener);
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        {/* Radix's own overlay adds a style element, which the content security policy blocks. */}
        <div className="fixed inset-0 z-30 bg-[rgb(10_14_24/0.35)]" />
        <Primitive.Content
          onInteractOutside={(event) => holdsInput && event.preventDefault()}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          className={clsx(
            'fixed inset-x-2 top-[5dvh] z-30 mx-auto flex max-h-[90dvh] flex-col rounded-2xl border bg-surface shadow-pop outline-none',
            full ? 'top-2! bottom-2 max-h-none! max-w-7xl' : wide ? 'max-w-3xl' : 'max-w-lg',
          )}
        >
          <div className="px-5 pt-4 pr-12 pb-3">
            <Primitive.Title className="text-[1rem] font-semibold wrap-anywhere">{title}</Primitive.Title>
            <Primitive.Description className="mt-0.5 text-muted">{description}</Primitive.Description>
          </div>
          {children}
          <Primitive.Close asChild>
            <Button variant="ghost" icon={X} aria-label={t.shell.close} className="absolute top-3 right-3" />
          </Primitive.Close>
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

export function DialogBody({ children }: { children: ReactNode }): ReactNode {
  return <div className="relative flex min-h-0 flex-col gap-4 overflow-y-auto px-5 pt-1 pb-5">{children}</div>;
}

export function DialogFooter({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex shrink-0 flex-wrap items-center justify-end gap-2 border-t px-5 py-3">{children}</div>;
}
