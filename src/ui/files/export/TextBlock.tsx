import { Copy, Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '../../kit/Button';
import { copyText } from '../../kit/clipboard';
import { download } from '../../kit/download';
import { useFullText } from '../../state/full-text';

interface TextBlockProps {
  words: { label: string; help: string; none: string };
  text: string;
  /** The suffix of the file name. */
  ending: string;
}

/** A comment with which the Terraform marks a change. */
const MARKED_LINE = /(?<=^ *)(# [A-Z]{5}.*)/m;

function showFirstMark(block: HTMLElement | null): void {
  const mark = block?.querySelector('mark');
  if (block && mark) block.scrollTop = mark.offsetTop - block.clientHeight / 3;
}

export function TextBlock({ words, text, ending }: TextBlockProps): ReactNode {
  const { exporting } = useFullText().data;
  const [copyLabel, setCopyLabel] = useState(exporting.copy);
  const copy = async (): Promise<void> => setCopyLabel((await copyText(text)) ? exporting.copied : exporting.notCopied);
  return (
    <section aria-label={words.label} className="flex flex-col gap-2">
      <div className="flex flex-wrap items-end gap-2">
        <div className="min-w-56 flex-1 max-sm:basis-full">
          <h3 className="font-semibold">{words.label}</h3>
          <p className="text-xs text-muted">{text ? words.help : words.none}</p>
        </div>
        {text && (
          <>
            <Button icon={Copy} aria-live="polite" onClick={() => void copy()}>
              {copyLabel}
            </Button>
            <Button
              icon={Download}
              onClick={() => download(new Blob([text], { type: 'application/octet-stream' }), `-${ending}`)}
            >
              {exporting.download}
            </Button>
          </>
        )}
      </div>
      {text && (
        <pre
          ref={showFirstMark}
          tabIndex={0}
          className="relative max-h-[45dvh] overflow-auto rounded-xl border bg-canvas p-3 font-mono text-xs wrap-anywhere whitespace-pre-wrap"
        >
          {text.split(/^(?=gcloud |kubectl |echo )/m).map((command, index) => (
            <span key={index} className="block not-first:mt-2">
              {command.split(MARKED_LINE).map((part, place) =>
                place % 2 === 1 ? (
                  <mark key={place} className="bg-warning-soft text-warning-ink">
                    {part}
                  </mark>
                ) : (
                  part
                ),
              )}
            </span>
          ))}
        </pre>
      )}
    </section>
  );
}
