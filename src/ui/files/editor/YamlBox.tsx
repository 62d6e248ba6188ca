import type { EditorView } from '@codemirror/view';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import type { Catalog } from '../../../text/catalog';
import { describeNoteBody } from '../../../text/explain/input';
import { useFullText } from '../../state/full-text';
import { createEditor, goToLine, showProblems, showText, type LineProblem } from './codemirror';
import { validateScenario } from './validate';

/** The text is parsed after each pause in typing. Above this size that would block the page. */
export const MOST_CHARACTERS = 1_000_000;
const TYPING_PAUSE_MS = 300;
const MOST_PROBLEMS = 50;

function problemsIn(text: string, t: Catalog): LineProblem[] {
  const { scenario, notes } = validateScenario(text);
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

export function useProblems(text: string): LineProblem[] {
  const t = useFullText();
  const [problems, setProblems] = useState<LineProblem[]>([]);
  useEffect(() => {
    const timer = setTimeout(() => setProblems(problemsIn(text, t)), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text, t]);
  return problems;
}

export const errorsAmong = (problems: LineProblem[]): LineProblem[] =>
  problems.filter(({ severity }) => severity === 'error');

interface YamlBoxProps {
  /** Returns the latest text. The rendered text may be a keystroke behind. */
  latest: () => string;
  /** Changes whenever the text may have changed. */
  version: unknown;
  problems: LineProblem[];
  onEdit: (text: string) => void;
  onApply: () => void;
}

/** A scenario's text, with its errors listed below it. */
export function YamlBox({ latest, version, problems, onEdit, onApply }: YamlBoxProps): ReactNode {
  const { editor: text } = useFullText().data;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const read = useEffectEvent(latest);
  const edit = useEffectEvent(onEdit);
  const apply = useEffectEvent(onApply);
  useEffect(() => {
    const options = {
      label: text.label,
      phrases: text.phrases,
      onEdit: (typed: string) => edit(typed),
      onApply: () => apply(),
    };
    view.current = host.current && createEditor(host.current, read(), options);
    return () => view.current?.destroy();
  }, [text]);
  useEffect(() => {
    if (view.current) showText(view.current, read());
  }, [version]);
  useEffect(() => {
    if (view.current) showProblems(view.current, problems);
  }, [problems]);
  return (
    <>
      <div ref={host} data-typing className="min-h-0 flex-1 border-y" />
      <ul className="max-h-24 shrink-0 overflow-y-auto bg-danger-soft px-3.5 py-1 text-xs text-danger-ink empty:hidden">
        {errorsAmong(problems).map(({ line, message }, index) => (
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
    </>
  );
}
