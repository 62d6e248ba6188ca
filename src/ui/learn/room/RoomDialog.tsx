import { clsx } from 'clsx';
import { Download } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { describeLinkFailure } from '../../../text/explain/input';
import { ROOM_TEXT } from '../../../text/room-catalog';
import { loadBuiltIn } from '../../files/session/built-ins';
import { Button } from '../../kit/Button';
import { Dialog, DialogBody, DialogFooter } from '../../kit/Dialog';
import { download } from '../../kit/download';
import { INPUT_STYLE, Labelled } from '../../kit/inputs';
import { closeDialog } from '../../kit/overlays/dialogs';
import { pause } from '../../state/commands';
import { askEngine } from '../../state/engine';
import { readText, SHARED_AREA, writeText } from '../../state/storage';
import { useFullText } from '../../state/full-text';
import { useLanguage } from '../../state/text';
import { roomToCsv } from './cells';
import { judgeRoom, readPasted, type Pasted, type Room } from './room';
import { Predictions, ResultsTable } from './RoomTables';

const LINKS_KEY = 'scalescope.room';

/** Only the links are stored, since the text around them may be a whole chat. */
const linksIn = (text: string): string => text.match(/#(?:results|s)=[^\s#]*/g)?.join('\n') ?? '';

function useRoom(pasted: Pasted): Room | null {
  const [judged, setJudged] = useState<{ pasted: Pasted; room: Room | null }>();
  useEffect(() => {
    let isCurrent = true;
    void judgeRoom(pasted, {
      builtIn: loadBuiltIn,
      grade: async (run, challenge) =>
        isCurrent ? askEngine((engine) => engine.gradeChallenge(run, challenge)) : undefined,
    }).then((room) => isCurrent && setJudged({ pasted, room }));
    return () => {
      isCurrent = false;
    };
  }, [pasted]);
  return judged?.pasted === pasted ? judged.room : null;
}

export function RoomDialog({ link = '' }: { link?: string }): ReactNode {
  const t = useFullText();
  const text = ROOM_TEXT[useLanguage()];
  const [typed, setTyped] = useState(() => `${readText(SHARED_AREA, LINKS_KEY) ?? ''}\n${linksIn(link)}`.trim());
  const pasted = useMemo(() => readPasted(typed), [typed]);
  const room = useRoom(pasted);
  useEffect(pause, []);
  useEffect(() => void writeText(SHARED_AREA, LINKS_KEY, linksIn(typed) || null), [typed]);
  const problems = [
    ...pasted.problems.map(({ line, reason }) =>
      text.room.atLine(line, reason === 'noChallenge' ? text.room.noChallenge : describeLinkFailure(reason, t)),
    ),
    ...(room?.unreadable.map(text.room.unreadable) ?? []),
    ...(room?.challenges.some(({ isTrusted }) => !isTrusted) ? [text.room.untrusted] : []),
  ];
  const count = pasted.learners.length;
  return (
    <Dialog full holdsInput title={text.room.title} description={text.room.help} onClose={closeDialog}>
      <DialogBody>
        <Labelled text={text.room.links}>
          {(control) => (
            <textarea
              {...control}
              rows={3}
              wrap="off"
              spellCheck={false}
              className={clsx(INPUT_STYLE, 'h-auto py-1.5 font-mono text-xs')}
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
          )}
        </Labelled>
        <ul aria-live="polite" className="flex flex-col gap-1 wrap-anywhere text-warning-ink empty:hidden">
          {problems.map((problem, index) => (
            <li key={index}>{problem}</li>
          ))}
        </ul>
        {room && count > 0 && <ResultsTable room={room} />}
        {room && <Predictions lessons={room.lessons} />}
      </DialogBody>
      <div className="grow" />
      <DialogFooter>
        <p role="status" className="mr-auto text-muted">
          {count === 0 ? typed.trim() !== '' && text.room.none : room ? text.room.count(count) : text.room.replaying}
        </p>
        <Button
          icon={Download}
          disabled={!room || count === 0}
          onClick={() =>
            room && download(new Blob([roomToCsv(room, text, t)], { type: 'text/csv' }), '.csv', 'results')
          }
        >
          {text.room.download}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
