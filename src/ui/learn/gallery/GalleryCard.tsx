import { clsx } from 'clsx';
import { Check, Link } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import { shortLinkTo, type BuiltIn } from '../../../library/short-link';
import { IconButton } from '../../kit/Button';
import { addressOf } from '../../state/modes';
import { useText } from '../../state/text';
import { InlineText } from '../lessons/Prose';
import { openBuiltIn } from './open-built-in';

export interface GalleryItem extends BuiltIn {
  title: string;
  summary: string;
  /** Its place in the course. */
  number?: number;
  done?: boolean;
  status?: string;
  /** Marks a challenge among the lessons. */
  tag?: string;
}

export function GalleryCard({ item, onCopy }: { item: GalleryItem; onCopy: (url: string) => void }): ReactNode {
  const { gallery } = useText().lessons;
  const { title, summary, number, done, status, tag } = item;
  const url = addressOf(shortLinkTo(item));
  const openHere = (event: MouseEvent): void => {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    void openBuiltIn(item);
  };
  return (
    <li className="relative" data-done={done}>
      <a
        href={url}
        className="flex h-full gap-3 rounded-xl border p-3 pr-9 hover:border-accent hover:bg-accent-soft/40"
        onClick={openHere}
      >
        {number !== undefined && (
          <span
            aria-hidden
            className={clsx(
              'flex size-7 shrink-0 items-center justify-center rounded-full text-xs font-semibold',
              done ? 'bg-good-soft text-good-ink' : 'bg-accent-soft text-accent-ink',
            )}
          >
            {done ? <Check className="size-4" /> : number}
          </span>
        )}
        <span className="flex min-w-0 flex-col gap-0.5">
          {tag && <span className="text-2xs font-semibold text-warning-ink">{tag}</span>}
          <span className="text-base font-semibold">
            <InlineText text={title} />
          </span>
          <span className="text-muted">
            <InlineText text={summary} />
          </span>
          {status && (
            <span className={clsx('text-xs font-medium', done ? 'text-good-ink' : 'text-accent-ink')}>{status}</span>
          )}
        </span>
      </a>
      <IconButton
        size="small"
        icon={Link}
        label={gallery.copyLink(title)}
        className="absolute top-2.5 right-2"
        onClick={() => onCopy(url)}
      />
    </li>
  );
}
