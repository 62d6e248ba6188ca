import { clsx } from 'clsx';
import { Fragment, memo, type CSSProperties, type ReactNode } from 'react';
import type { Box, PlacedNote } from './placement';

const styleOf = ({ left, right, top, bottom }: Box, color: string): CSSProperties => ({
  left,
  top,
  width: right - left,
  height: bottom - top,
  color,
});

export const Notes = memo(function Notes({ notes }: { notes: PlacedNote[] }): ReactNode {
  return notes.map(({ shape, text, color, label, mark }, index) => (
    <Fragment key={index}>
      {mark && (
        <span
          className={clsx('absolute flex items-center border-current', shape === 'delay' ? 'border-x' : 'border-l')}
          style={styleOf(mark, color)}
        >
          <span className="h-px grow bg-current" />
        </span>
      )}
      <span
        data-note
        className={clsx(
          'absolute flex items-center text-2xs whitespace-nowrap [paint-order:stroke] [-webkit-text-stroke:4px_var(--color-surface)]',
          shape !== 'moment' && 'font-semibold',
          mark && mark.left > label.right ? 'justify-end' : (!mark || mark.right > label.left) && 'justify-center',
        )}
        style={styleOf(label, color)}
      >
        {text}
      </span>
    </Fragment>
  ));
});
