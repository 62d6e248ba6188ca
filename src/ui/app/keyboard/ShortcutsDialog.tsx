import type { ReactNode } from 'react';
import { Dialog, DialogBody } from '../../kit/Dialog';
import { closeDialog } from '../../kit/overlays/dialogs';
import { useText } from '../../state/text';
import { COMMAND_IDS, PAGE_COMMANDS } from '../page-commands';
import { PALETTE_KEYS, PRESENTER_KEYS } from './shortcuts';

type Row = [label: string, keys: readonly string[] | undefined];

function Section({ title, rows }: { title: string; rows: Row[] }): ReactNode {
  return (
    <section>
      <h3 className="text-xs font-semibold text-muted">{title}</h3>
      <dl className="divide-y">
        {rows.map(
          ([label, keys]) =>
            keys && (
              <div key={label} className="flex items-center justify-between gap-3 py-1">
                <dt>{label}</dt>
                <dd className="flex gap-1.5">
                  {keys.map((key) => (
                    <kbd
                      key={key}
                      className="min-w-6 rounded-md border bg-sunken px-1.5 py-0.5 text-center font-sans text-xs"
                    >
                      {key}
                    </kbd>
                  ))}
                </dd>
              </div>
            ),
        )}
      </dl>
    </section>
  );
}

export function ShortcutsDialog(): ReactNode {
  const { shell, workshop } = useText();
  const { shortcuts, commands, top } = shell;
  const { graph, time } = shortcuts;
  return (
    <Dialog wide title={commands.help} description={shortcuts.help} onClose={closeDialog}>
      <DialogBody>
        <div tabIndex={0} className="grid gap-x-8 gap-y-4 outline-none sm:grid-cols-2">
          <Section
            title={shortcuts.anywhere}
            rows={[
              [top.search, [PALETTE_KEYS]],
              ...COMMAND_IDS.map((id): Row => [commands[id], PAGE_COMMANDS[id].keys]),
            ]}
          />
          <div className="flex flex-col gap-4">
            <Section
              title={graph.title}
              rows={[
                [graph.move, ['←', '→', '↑', '↓']],
                [graph.select, ['Enter']],
                [graph.menu, ['Shift+F10']],
                [graph.connect, ['A']],
              ]}
            />
            <Section
              title={time.title}
              rows={[
                [time.move, ['←', '→']],
                [time.zoom, ['+', '-']],
                [time.enlarge, ['Enter']],
              ]}
            />
            <Section
              title={shortcuts.presenting}
              rows={PRESENTER_KEYS.map(({ id, keys }) => [workshop.present.keys[id], keys])}
            />
          </div>
        </div>
      </DialogBody>
    </Dialog>
  );
}
