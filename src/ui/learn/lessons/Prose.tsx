import { createContext, use, type ReactNode } from 'react';
import type { Words } from '../../../scenario/lesson/fields';
import { withFigures } from '../../../scenario/lesson/figures';
import { formatSeriesValue } from '../../../text/explain/lessons';
import { wordsIn } from '../../../scenario/lesson/words';
import { Terms } from '../../kit/glossary/Terms';
import { useLanguage } from '../../state/text';

// A lesson can come from anyone's link. Its text becomes text nodes and `code` elements, and never markup or a link.

/** Null until the run has been read. */
export const FigureValues = createContext<Map<string, number | null> | null>(null);

export function useWords(): (words: Words) => string {
  const language = useLanguage();
  const values = use(FigureValues);
  function figure(series: string): string {
    const value = values?.get(series) ?? null;
    return value === null ? '…' : formatSeriesValue(series, value);
  }
  return (words) => withFigures(wordsIn(words, language), figure);
}

/** Japanese sets a space between a number and its counter, as in `5 つ`, where a line must not end. */
const withCountersKept = (text: string): string =>
  text.replace(/(?<=\d) (?=[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Han}])/gu, '\u00a0');

/** Terms get tooltips only if `explained`, since those cannot be nested in a button or link. */
export function InlineText({ text, explained }: { text: string; explained?: boolean }): ReactNode {
  return text.split(/`([^`]+)`/).map((part, index) => {
    if (index % 2 === 0) {
      const prose = withCountersKept(part);
      return explained ? <Terms key={index} text={prose} /> : prose;
    }
    return (
      <code key={index} className="rounded bg-ink/7 box-decoration-clone px-1 font-mono text-[0.92em]">
        {part}
      </code>
    );
  });
}

export function Prose({ words }: { words: Words }): ReactNode {
  return (
    <p className="wrap-anywhere whitespace-pre-line">
      <InlineText explained text={useWords()(words)} />
    </p>
  );
}
