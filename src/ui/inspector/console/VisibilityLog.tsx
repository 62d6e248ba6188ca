import { useEffect, useState, type ReactNode } from 'react';
import { Dialog, DialogBody } from '../../kit/Dialog';
import { askEngine } from '../../state/engine';
import { useFullText } from '../../state/full-text';

const MOST_ENTRIES = 200;

/** A snapshot of the log from when the dialog opened. */
export function VisibilityLog({ onClose }: { onClose: () => void }): ReactNode {
  const { panel } = useFullText().kubectl;
  const [entries, setEntries] = useState<object[]>();
  useEffect(() => void askEngine((engine) => engine.visibility()).then(setEntries), []);
  return (
    <Dialog wide title={panel.visibility} description={panel.visibilityDescription} onClose={onClose}>
      <DialogBody>
        {entries?.length === 0 && <p>{panel.visibilityEmpty}</p>}
        {entries && entries.length > MOST_ENTRIES && (
          <p className="text-muted">{panel.visibilityShown(MOST_ENTRIES, entries.length)}</p>
        )}
        {entries && entries.length > 0 && (
          <pre
            role="region"
            aria-label={panel.visibility}
            tabIndex={0}
            className="overflow-auto rounded-lg bg-sunken p-3 font-mono text-xs"
          >
            {JSON.stringify(entries.slice(-MOST_ENTRIES), null, 2)}
          </pre>
        )}
      </DialogBody>
    </Dialog>
  );
}
