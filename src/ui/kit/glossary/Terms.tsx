import type { ReactNode } from 'react';
import { useFullText } from '../../state/full-text';
import { findTerms } from './find-terms';

/** A passage whose glossary terms have tooltips. It is one tab stop, however many terms it has. */
export function Terms({ text }: { text: string }): ReactNode {
  const pieces = findTerms(text, useFullText().terms);
  if (!pieces.some(({ term }) => term)) return text;
  return (
    <span data-terms tabIndex={0} className="rounded-xs">
      {pieces.map((piece, position) =>
        piece.term ? (
          <span
            key={position}
            data-term={piece.term}
            className="cursor-help underline decoration-muted/70 decoration-dotted underline-offset-3"
          >
            {piece.text}
          </span>
        ) : (
          piece.text
        ),
      )}
    </span>
  );
}
