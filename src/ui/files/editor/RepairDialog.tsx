import { useRef, useState, type ReactNode } from 'react';
import type { Scenario } from '../../../scenario/scenario';
import { writeDocuments } from '../../../scenario/write';
import { Button } from '../../kit/Button';
import { Dialog, DialogFooter } from '../../kit/Dialog';
import { download } from '../../kit/download';
import { closeDialog } from '../../kit/overlays/dialogs';
import { useFullText } from '../../state/full-text';
import { errorsAmong, useProblems, YamlBox } from './YamlBox';
import { validateScenario } from './validate';

export interface RepairProps {
  name: string;
  /** The stored documents, not validated. */
  documents: unknown[];
  onRepaired: (scenario: Scenario) => void;
}

/** Keyed by the stored text, so that closing the dialog does not lose a repair in progress. */
const edits = new Map<string, string>();

export function RepairDialog({ name, documents, onRepaired }: RepairProps): ReactNode {
  const { shell, controls } = useFullText();
  const { repair } = shell.saved;
  const [stored] = useState(() => writeDocuments(documents));
  const [text, setText] = useState(edits.get(stored) ?? stored);
  const latest = useRef(text);
  const problems = useProblems(text);
  function edit(edited: string): void {
    latest.current = edited;
    edits.set(stored, edited);
    setText(edited);
  }
  function open(): void {
    const { scenario } = validateScenario(latest.current);
    if (scenario) onRepaired(scenario);
  }
  const save = (): void => download(new Blob([stored], { type: 'application/yaml' }), '.yaml', name);
  return (
    <Dialog wide holdsInput title={repair.title(name)} description={repair.help} onClose={closeDialog}>
      <div className="flex h-[60dvh] min-h-0 flex-col">
        <YamlBox latest={() => latest.current} version={null} problems={problems} onEdit={edit} onApply={open} />
      </div>
      <DialogFooter>
        <Button className="mr-auto" onClick={save}>
          {shell.commands.download}
        </Button>
        <Button onClick={closeDialog}>{controls.form.cancel}</Button>
        <Button variant="primary" disabled={errorsAmong(problems).length > 0} onClick={open}>
          {repair.open}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
