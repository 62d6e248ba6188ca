import { MessageSquarePlus, PenLine, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatClock } from '../../../../text/format';
import { Button, IconButton } from '../../../kit/Button';
import { openDialog } from '../../../kit/overlays/dialogs';
import { usePlayground } from '../../../state/store';
import { useFullText } from '../../../state/full-text';
import { AuthorDialog } from './AuthorDialog';
import { useAuthoring } from './authoring';
import { withNoteAt } from './draft';
import { keepAuthorDraft, readAuthorDraft } from './draft-store';
import { reviseGuide } from './revise-guide';

function addNote(): void {
  const draft = readAuthorDraft();
  const { time, target } = usePlayground.getState();
  if (draft) keepAuthorDraft(withNoteAt(draft, time, target));
  openDialog(<AuthorDialog toLastNote />);
}

function AddNote(): ReactNode {
  const { author: text } = useFullText().lessons;
  const time = usePlayground((state) => state.time);
  return (
    <Button icon={MessageSquarePlus} className="grow tabular-nums" onClick={addNote}>
      {text.noteAt(formatClock(time))}
    </Button>
  );
}

/** Stays on screen while the author plays the run, or previews what they made of it. */
export function AuthorBar(): ReactNode {
  const { author: text } = useFullText().lessons;
  const isRecording = useAuthoring(({ mode }) => mode === 'recording');
  return (
    <section aria-label={text.title} className="flex shrink-0 items-center gap-1.5 border-b bg-accent-soft px-3 py-1.5">
      {isRecording ? <AddNote /> : <p className="grow pl-1.5 font-semibold text-accent-ink">{text.previewing}</p>}
      <Button icon={PenLine} onClick={isRecording ? () => openDialog(<AuthorDialog />) : reviseGuide}>
        {isRecording ? text.edit : text.revise}
      </Button>
      <IconButton icon={X} label={text.hideBar} onClick={() => useAuthoring.setState({ mode: null })} />
    </section>
  );
}
