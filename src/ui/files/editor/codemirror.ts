import { autocompletion, type CompletionContext, type CompletionResult } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { bracketMatching, HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { EditorState } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { suggestionsAt } from './suggestions';

export interface LineProblem {
  line: number;
  severity: 'error' | 'warning';
  message: string;
}

const color = (name: string): string => `var(--color-${name})`;

const theme = EditorView.theme({
  '&': { height: '100%', fontSize: '0.75rem', background: color('canvas') },
  '&.cm-focused': { outline: `2px solid ${color('accent')}`, outlineOffset: '-2px' },
  '.cm-scroller': { fontFamily: 'var(--font-mono)', lineHeight: '1.6', scrollbarWidth: 'thin' },
  '& .cm-content': { caretColor: color('ink') },
  '& .cm-gutters': { background: color('canvas'), color: color('muted'), border: 'none' },
  '& .cm-tooltip, & .cm-panels': {
    background: color('surface'),
    color: color('ink'),
    borderColor: color('line-strong'),
  },
  '& .cm-tooltip-autocomplete ul li[aria-selected]': { background: color('accent-soft'), color: color('accent-ink') },
  '& .cm-textfield, & .cm-button': { background: color('sunken'), color: color('ink') },
});

const highlighting = HighlightStyle.define([
  { tag: tags.propertyName, color: color('accent-ink') },
  { tag: tags.string, color: color('good-ink') },
  { tag: [tags.comment, tags.meta, tags.punctuation], color: color('muted') },
]);

function complete(context: CompletionContext): CompletionResult | null {
  const from = context.matchBefore(/\w[\w./-]*/)?.from ?? context.pos;
  if (from === context.pos && !context.explicit) return null;
  const { words, isValue } = suggestionsAt(context.state.doc.toString(), from);
  const needsColon = !isValue && context.state.sliceDoc(context.pos, context.pos + 1) !== ':';
  return {
    from,
    validFor: /^[\w./-]*$/,
    options: words.map((label) => ({ label, apply: needsColon ? `${label}: ` : label })),
  };
}

interface EditorOptions {
  label: string;
  phrases: Record<string, string>;
  onEdit: (text: string) => void;
  onApply: () => void;
}

/** In a shadow root CodeMirror needs no `<style>` element, which the content security policy would block. */
export function createEditor(host: HTMLElement, text: string, options: EditorOptions): EditorView {
  const { label, phrases, onEdit, onApply } = options;
  const root = host.shadowRoot ?? host.attachShadow({ mode: 'open' });
  const apply = (): boolean => {
    onApply();
    return true;
  };
  return new EditorView({
    root,
    parent: root,
    doc: text,
    extensions: [
      lineNumbers(),
      lintGutter(),
      history(),
      EditorView.lineWrapping,
      yaml(),
      bracketMatching(),
      autocompletion({ override: [complete], icons: false }),
      syntaxHighlighting(highlighting),
      theme,
      EditorState.phrases.of(phrases),
      keymap.of([{ key: 'Mod-Enter', run: apply }, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && onEdit(state.doc.toString())),
    ],
  });
}

/** Replaces only the part that differs, so that the cursor and the scroll position stay. */
export function showText(view: EditorView, text: string): void {
  const shown = view.state.doc.toString();
  if (shown === text) return;
  let [from, fromEnd] = [0, 0];
  while (shown[from] === text[from]) from++;
  while (from + fromEnd < Math.min(shown.length, text.length) && shown.at(-1 - fromEnd) === text.at(-1 - fromEnd))
    fromEnd++;
  view.dispatch({ changes: { from, to: shown.length - fromEnd, insert: text.slice(from, text.length - fromEnd) } });
}

const lineIn = ({ state: { doc } }: EditorView, line: number): { from: number; to: number; text: string } =>
  doc.line(Math.min(line, doc.lines));

export function showProblems(view: EditorView, problems: LineProblem[]): void {
  const diagnostics = problems.map(({ line, ...problem }) => {
    const { from, to, text } = lineIn(view, line);
    return { ...problem, from: from + text.length - text.trimStart().length, to };
  });
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

export function goToLine(view: EditorView, line: number): void {
  view.dispatch({ selection: { anchor: lineIn(view, line).to }, scrollIntoView: true });
  view.focus();
}
