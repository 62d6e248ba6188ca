import { Trash2 } from 'lucide-react';
import { useRef, useState, type ReactNode, type SubmitEvent } from 'react';
import { flushSync } from 'react-dom';
import type { Change } from '../../../scenario/actions';
import { act } from '../../state/commands';
import { useFullText } from '../../state/full-text';
import { Button } from '../Button';
import { Dialog, DialogBody, DialogFooter } from '../Dialog';
import { Tabs } from '../Tabs';
import { EquivalentCommands } from '../overlays/EquivalentCommands';
import { closeDialog } from '../overlays/dialogs';
import { FormContext, type FieldProblem } from './context';
import { unitlessMemory } from './memory-units';
import type { SubmitResult } from './submit-result';

interface FormPage {
  id: string;
  label: string;
  content: ReactNode;
}

interface FormDialogProps {
  title: string;
  description: string;
  initial: unknown;
  /** Validates the draft and returns its changes. */
  build: (draft: unknown) => SubmitResult;
  submitLabel?: string;
  /** Offers a Remove button that makes these changes. */
  removal?: Change[];
  wide?: boolean;
  /** Either several pages, or children. */
  pages?: FormPage[];
  firstPage?: string;
  children?: ReactNode;
}

function finish(changes: Change[]): void {
  act(changes);
  closeDialog();
}

/** Scrolls to the first invalid field, expanding any section that hides it. */
function revealError(form: HTMLElement, showPage: (id: string) => void): void {
  const error = form.querySelector('[data-field-error]');
  const page = error?.closest('[data-page]')?.getAttribute('data-page');
  if (page) flushSync(() => showPage(page));
  for (const details of form.querySelectorAll('details:has([data-field-error])')) details.setAttribute('open', '');
  error?.parentElement?.querySelector<HTMLElement>('input, select, button')?.focus();
  error?.scrollIntoView({ block: 'nearest' });
}

function ProblemSummary({ problems }: { problems: FieldProblem[] }): ReactNode {
  const { form } = useFullText().controls;
  const [first] = problems;
  if (!first) return null;
  return (
    <p role="alert" className="basis-full rounded-lg bg-danger-soft px-3 py-2 text-xs wrap-anywhere text-danger-ink">
      {form.notApplied(first.message, problems.length - 1)}
    </p>
  );
}

function Pages(props: { pages: FormPage[]; page: string; onChange: (id: string) => void }): ReactNode {
  const { pages, page, onChange } = props;
  return (
    <Tabs
      label={useFullText().controls.form.pages}
      tabs={pages}
      value={page}
      onChange={onChange}
      barClassName="mx-5 mb-3 border-b"
      panelClassName="flex flex-col"
    >
      <DialogBody>
        {pages.map(({ id, content }) => (
          <div key={id} data-page={id} hidden={id !== page} className="flex flex-col gap-5">
            {content}
          </div>
        ))}
      </DialogBody>
    </Tabs>
  );
}

export function FormDialog(props: FormDialogProps): ReactNode {
  const { title, description, initial, build, submitLabel, removal, wide, pages, firstPage, children } = props;
  const { form } = useFullText().controls;
  const [draft, update] = useState(initial);
  const [page, setPage] = useState(firstPage ?? pages?.[0]?.id ?? '');
  // Errors appear on the first submit, and then update on every edit.
  const [tried, setTried] = useState(false);
  const element = useRef<HTMLFormElement>(null);
  const unitless = unitlessMemory(draft, initial).map(({ path, amount }) => ({
    path,
    message: form.needsMemoryUnit(amount),
  }));
  const outcome: SubmitResult = unitless.length > 0 ? { ok: false, problems: unitless } : build(draft);
  const problems = tried && !outcome.ok ? outcome.problems : [];

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (outcome.ok) {
      finish(outcome.changes);
      outcome.afterwards?.();
      return;
    }
    flushSync(() => setTried(true));
    if (element.current) revealError(element.current, setPage);
  }

  return (
    <Dialog title={title} description={description} wide={wide} holdsInput={draft !== initial} onClose={closeDialog}>
      <form ref={element} noValidate onSubmit={submit} className="flex min-h-0 flex-col">
        <FormContext value={{ draft, update, problems, scope: [] }}>
          {pages ? <Pages pages={pages} page={page} onChange={setPage} /> : <DialogBody>{children}</DialogBody>}
        </FormContext>
        <DialogFooter>
          <ProblemSummary problems={problems} />
          {outcome.ok && <EquivalentCommands changes={outcome.changes} />}
          {removal && (
            <Button variant="danger" icon={Trash2} className="mr-auto" onClick={() => finish(removal)}>
              {form.remove}
            </Button>
          )}
          <Button onClick={closeDialog}>{form.cancel}</Button>
          <Button variant="primary" type="submit">
            {submitLabel ?? form.apply}
          </Button>
        </DialogFooter>
      </form>
    </Dialog>
  );
}
