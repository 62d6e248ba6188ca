import { useState, type ReactNode } from 'react';
import type { ImportNote, Severity } from '../../../scenario/read';
import { describeNoteBody, placeOfNote } from '../../../text/explain/input';
import { Button } from '../../kit/Button';
import { useFullText } from '../../state/full-text';

/** In the order shown: what needs attention comes first. */
const TONES: [Severity, string][] = [
  ['refused', 'bg-danger-soft text-danger-ink'],
  ['warning', 'bg-warning-soft text-warning-ink'],
  ['imported', 'bg-good-soft text-good-ink'],
  ['assumed', 'bg-accent-soft text-accent-ink'],
  ['folded', 'bg-sunken text-muted'],
  ['skipped', 'bg-sunken text-muted'],
];
const NOTES_AT_A_TIME = 50;

interface ImportReportProps {
  notes: ImportNote[];
  /** Given once the workloads are in the cluster. */
  onEditApp?: (app: string) => void;
}

function NoteGroup(props: ImportReportProps & { label: string; tone: string }): ReactNode {
  const { notes, label, tone, onEditApp } = props;
  const t = useFullText();
  const [shown, setShown] = useState(NOTES_AT_A_TIME);
  if (notes.length === 0) return null;
  return (
    <section aria-label={label} className="flex flex-col items-start gap-1">
      <h3 className={`rounded-md px-1.5 py-0.5 text-xs font-semibold ${tone}`}>
        {label} · {notes.length}
      </h3>
      <ul className="w-full divide-y">
        {notes.slice(0, shown).map((note, index) => (
          <li key={index} className="flex flex-wrap items-baseline gap-x-3 gap-y-1 py-1">
            <span className="min-w-48 flex-1 wrap-anywhere max-sm:basis-full">{describeNoteBody(note, t)}</span>
            {onEditApp &&
              (note.code === 'assumed-app' ||
                note.code === 'assumed-runtime' ||
                note.code === 'traffic-cost' ||
                note.code === 'usage-as-load') && (
                <Button size="small" onClick={() => onEditApp(note.values.app)}>
                  {t.shell.import.setUsage}
                </Button>
              )}
            <span className="text-xs wrap-anywhere text-muted">{placeOfNote(note)}</span>
          </li>
        ))}
      </ul>
      {notes.length > shown && (
        <Button size="small" onClick={() => setShown(2 * shown)}>
          {t.shell.import.more(notes.length - shown)}
        </Button>
      )}
    </section>
  );
}

export function ImportReport({ notes, onEditApp }: ImportReportProps): ReactNode {
  const { severities } = useFullText().shell.import;
  return TONES.map(([severity, tone]) => (
    <NoteGroup
      key={severity}
      label={severities[severity]}
      tone={tone}
      notes={notes.filter((note) => note.severity === severity)}
      onEditApp={onEditApp}
    />
  ));
}
