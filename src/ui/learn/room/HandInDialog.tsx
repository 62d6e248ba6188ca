import { Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { encodeHandIn, type HandIn } from '../../../scenario/lesson/hand-in';
import { ROOM_TEXT } from '../../../text/room-catalog';
import { newSavedId } from '../../files/session/records';
import { Button } from '../../kit/Button';
import { Dialog, DialogBody, DialogFooter } from '../../kit/Dialog';
import { copyText } from '../../kit/clipboard';
import { CopyField, Labelled, TextInput } from '../../kit/inputs';
import { closeDialog } from '../../kit/overlays/dialogs';
import { addressOf } from '../../state/modes';
import { readText, SHARED_AREA, writeText } from '../../state/storage';
import { useLanguage } from '../../state/text';
import { allProgress } from '../gallery/progress';

const NAME_KEY = 'scalescope.learner';
const BROWSER_KEY = 'scalescope.browser';

function browserId(): string {
  const id = readText(SHARED_AREA, BROWSER_KEY) ?? newSavedId();
  writeText(SHARED_AREA, BROWSER_KEY, id);
  return id;
}

function ownResults(): Omit<HandIn, 'name'> {
  const entries = allProgress(SHARED_AREA);
  return {
    browser: browserId(),
    lessons: entries.flatMap(({ kind, id, done, guesses, lesson }) =>
      kind === 'lesson' && (done || guesses) ? [{ id, done, guesses: guesses ?? {}, lesson }] : [],
    ),
    challenges: entries.flatMap(({ attempt, sawSolution = false }) => (attempt ? [{ attempt, sawSolution }] : [])),
  };
}

export function HandInDialog(): ReactNode {
  const text = ROOM_TEXT[useLanguage()].handIn;
  const [results] = useState(ownResults);
  const [name, setName] = useState(() => readText(SHARED_AREA, NAME_KEY) ?? '');
  const [copied, setCopied] = useState<string | null>(null);
  const url = name.trim() === '' ? '' : addressOf(encodeHandIn({ name: name.trim(), ...results }));
  function rename(typed: string): void {
    setName(typed);
    writeText(SHARED_AREA, NAME_KEY, typed);
  }
  return (
    <Dialog title={text.title} description={text.help} onClose={closeDialog}>
      <DialogBody>
        <p>{text.contents(results.lessons.length, results.challenges.length)}</p>
        <Labelled text={text.name}>
          {(control) => (
            <TextInput {...control} maxLength={60} value={name} onChange={({ target }) => rename(target.value)} />
          )}
        </Labelled>
        {url !== '' && <CopyField text={text.link} value={url} />}
      </DialogBody>
      <DialogFooter>
        <p role="status" className="mr-auto font-medium text-good-ink">
          {copied === url && text.copied}
        </p>
        <Button
          variant="primary"
          icon={Copy}
          disabled={url === ''}
          onClick={() => void copyText(url).then((done) => setCopied(done ? url : null))}
        >
          {text.copy}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
