import type { ReactNode } from 'react';
import { useFullText } from '../../state/full-text';

export function ImportSources(): ReactNode {
  const { importing: text } = useFullText().data;
  return (
    <dl className="grid gap-x-4 gap-y-1 text-xs sm:grid-cols-[auto_1fr]">
      {text.commands.map(({ gives, command }) => (
        <div key={gives} className="contents">
          <dt className="text-muted">{gives}</dt>
          <dd className="font-mono wrap-anywhere select-all max-sm:mb-1">{command}</dd>
        </div>
      ))}
      <dt className="text-muted">{text.traffic}</dt>
      <dd>{text.csv}</dd>
    </dl>
  );
}
