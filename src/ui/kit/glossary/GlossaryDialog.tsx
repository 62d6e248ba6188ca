import type { ReactNode } from 'react';
import { useFullText } from '../../state/full-text';
import { Dialog, DialogBody } from '../Dialog';
import { closeDialog } from '../overlays/dialogs';

export function GlossaryDialog(): ReactNode {
  const { workshop, terms } = useFullText();
  const { title, help } = workshop.glossary;
  return (
    <Dialog wide title={title} description={help} onClose={closeDialog}>
      <DialogBody>
        <dl tabIndex={0} className="grid gap-x-8 gap-y-3 outline-none sm:grid-cols-2">
          {Object.values(terms).map(({ name, meaning }) => (
            <div key={name}>
              <dt className="font-semibold">{name}</dt>
              <dd className="text-muted">{meaning}</dd>
            </div>
          ))}
        </dl>
      </DialogBody>
    </Dialog>
  );
}
