import { useEffect, useMemo, type ReactNode } from 'react';
import { writeScenario } from '../../../scenario/write';
import { Button } from '../../kit/Button';
import { downloadScenario } from '../../kit/download';
import { usePlayground } from '../../state/store';
import { useFullText } from '../../state/full-text';
import { errorsAmong, MOST_CHARACTERS, useProblems, YamlBox } from './YamlBox';
import type { Draft } from './draft';
import { applyDraft, discardEdits, editablePart, editDraft, followScenario, useDraft } from './draft-store';

const latestText = (): string => useDraft.getState().draft?.text ?? '';

function Editor({ draft, written }: { draft: Draft; written: string }): ReactNode {
  const { editor: text } = useFullText().data;
  const kept = useDraft((state) => state.kept);
  const problems = useProblems(draft.text);
  const errors = errorsAmong(problems);
  const isEdited = draft.text !== draft.saved;
  const edited = errors.length > 0 ? text.problems(errors.length) : draft.base === written ? text.edited : text.behind;
  return (
    <div className="flex h-full flex-col pt-2">
      <YamlBox latest={latestText} version={draft} problems={problems} onEdit={editDraft} onApply={applyDraft} />
      <div className="flex shrink-0 flex-wrap items-center justify-end gap-2 px-3.5 py-2">
        <p role="status" className="min-w-48 flex-1 text-xs text-muted max-sm:basis-full">
          {isEdited ? edited : text.inStep} {{ all: '', part: text.partKept, none: text.notKept }[kept]}
        </p>
        {isEdited && <Button onClick={() => discardEdits(written)}>{text.discard}</Button>}
        <Button variant="primary" disabled={!isEdited || errors.length > 0} onClick={applyDraft}>
          {text.apply}
        </Button>
      </div>
    </div>
  );
}

function ScenarioEditor(): ReactNode {
  const { data, shell } = useFullText();
  const scenario = usePlayground((state) => (state.opened > 0 ? state.scenario : null));
  const draft = useDraft((state) => state.draft);
  const written = useMemo(() => scenario && writeScenario(editablePart(scenario)), [scenario]);
  const isTooLarge = written !== null && written.length > MOST_CHARACTERS;
  const isEdited = draft?.text !== draft?.saved;
  const isMissing = draft === null;
  // An out-of-date draft is updated once its edits are undone.
  useEffect(() => {
    if (written !== null && !isTooLarge) followScenario(written);
  }, [written, isTooLarge, isEdited, isMissing]);
  if (!isTooLarge) return draft && written !== null && <Editor draft={draft} written={written} />;
  return (
    <div className="flex flex-col items-start gap-3 p-3.5">
      <p className="text-muted">{data.editor.tooLarge}</p>
      <Button onClick={downloadScenario}>{shell.commands.download}</Button>
    </div>
  );
}

/** Each scenario gets a new editor, or its Ctrl+Z would bring back the text of the one before. */
export default function YamlEditor(): ReactNode {
  return <ScenarioEditor key={usePlayground(({ opened }) => opened)} />;
}
