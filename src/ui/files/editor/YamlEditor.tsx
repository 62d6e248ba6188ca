import type { EditorView } from '@codemirror/view';
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { writeScenario } from '../../../scenario/write';
import type { Catalog } from '../../../text/catalog';
import { describeNoteBody } from '../../../text/explain/input';
import { Button } from '../../kit/Button';
import { downloadScenario } from '../../kit/download';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { createEditor, goToLine, showProblems, showText, type LineProblem } from './codemirror';
import type { Draft } from './draft';
import { applyDraft, discardEdits, editDraft, followScenario, judge, useDraft } from './draft-store';

/** The text is read again after each pause in typing, which past this size would hold up the page. */
const MOST_CHARACTERS = 1_000_000;
const TYPING_PAUSE_MS = 300;
const MOST_PROBLEMS = 50;

function problemsIn(text: string, t: Catalog): LineProblem[] {
  const { scenario, notes } = judge(text);
  const [refusals = [], warnings = []] = ['refused', 'warning'].map((wanted) =>
    notes.filter(({ severity }) => severity === wanted),
  );
  const problems = [...refusals, ...warnings].slice(0, MOST_PROBLEMS).map((note): LineProblem => ({
    line: note.line ?? 1,
    severity: note.severity === 'refused' ? 'error' : 'warning',
    message: describeNoteBody(note, t),
  }));
  return scenario || refusals.length > 0
    ? problems
    : [{ line: 1, severity: 'error', message: t.data.editor.needsDocument }];
}

function useProblems(text: string): LineProblem[] {
  const t = useText();
  const [problems, setProblems] = useState<LineProblem[]>([]);
  useEffect(() => {
    const timer = setTimeout(() => setProblems(problemsIn(text, t)), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text, t]);
  return problems;
}

function Editor({ draft, written }: { draft: Draft; written: string }): ReactNode {
  const { editor: text } = useText().data;
  const isKept = useDraft((state) => state.isKept);
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const problems = useProblems(draft.text);
  useEffect(() => {
    const options = { label: text.label, phrases: text.phrases, onEdit: editDraft, onApply: applyDraft };
    view.current = host.current && createEditor(host.current, useDraft.getState().draft?.text ?? '', options);
    return () => view.current?.destroy();
  }, [text]);
  useEffect(() => {
    if (view.current) showText(view.current, useDraft.getState().draft?.text ?? '');
  }, [draft]);
  useEffect(() => {
    if (view.current) showProblems(view.current, problems);
  }, [problems]);

  const errors = problems.filter(({ severity }) => severity === 'error');
  const isEdited = draft.text !== draft.saved;
  const edited = errors.length > 0 ? text.problems(errors.length) : draft.base === written ? text.edited : text.behind;
  return (
    <div className="flex h-full flex-col pt-2">
      <div ref={host} data-typing className="min-h-0 flex-1 border-y" />
      <ul className="max-h-24 shrink-0 overflow-y-auto bg-danger-soft px-3.5 py-1 text-xs text-danger-ink empty:hidden">
        {errors.map(({ line, message }, index) => (
          <li key={index}>
            <button
              type="button"
              className="py-1 text-left wrap-anywhere"
              onClick={() => view.current && goToLine(view.current, line)}
            >
              <span className="font-semibold underline">{text.atLine(line)}</span> {message}
            </button>
          </li>
        ))}
      </ul>
      <div className="flex shrink-0 flex-wrap items-center justify-end gap-2 px-3.5 py-2">
        <p role="status" className="min-w-48 flex-1 text-xs text-muted max-sm:basis-full">
          {isEdited ? edited : text.inStep} {!isKept && text.notKept}
        </p>
        {isEdited && <Button onClick={() => discardEdits(written)}>{text.discard}</Button>}
        <Button variant="primary" disabled={!isEdited || errors.length > 0} onClick={applyDraft}>
          {text.apply}
        </Button>
      </div>
    </div>
  );
}

export default function YamlEditor(): ReactNode {
  const { data, shell } = useText();
  const scenario = usePlayground((state) => (state.opened > 0 ? state.scenario : null));
  const draft = useDraft((state) => state.draft);
  const written = useMemo(() => scenario && writeScenario(scenario), [scenario]);
  const isTooLarge = written !== null && written.length > MOST_CHARACTERS;
  const isEdited = draft?.text !== draft?.saved;
  // A draft that had fallen behind catches up once its edits are undone.
  useEffect(() => {
    if (written !== null && !isTooLarge) followScenario(written);
  }, [written, isTooLarge, isEdited]);
  if (!isTooLarge) return draft && written !== null && <Editor draft={draft} written={written} />;
  return (
    <div className="flex flex-col items-start gap-3 p-3.5">
      <p className="text-muted">{data.editor.tooLarge}</p>
      <Button onClick={downloadScenario}>{shell.top.download}</Button>
    </div>
  );
}
