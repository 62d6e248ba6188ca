import { Archive, ChevronDown, Download, FileOutput, FilePlus2, FolderOpen, Stethoscope } from 'lucide-react';
import type { ReactNode } from 'react';
import { EXAMPLES } from '../../../library';
import { openExport } from '../../files/export/open';
import { openImport } from '../../files/import/open-import';
import { openEmptyCluster, openExample } from '../../files/session/open';
import { libraryText } from '../../files/session/title';
import { useTitle } from '../../files/session/use-title';
import { Button } from '../../kit/Button';
import { Dialog, DialogBody } from '../../kit/Dialog';
import { Menu, MenuGroup, MenuItem, MenuSeparator } from '../../kit/Menu';
import { downloadScenario } from '../../kit/download';
import { onDemand } from '../../kit/on-demand';
import { closeDialog, openDialog } from '../../kit/overlays/dialogs';
import { useText } from '../../state/text';

const SavedWorkDialog = onDemand(async () => (await import('../../files/session/SavedWorkDialog')).SavedWorkDialog);

const idsIn = (group: 'example' | 'case'): string[] =>
  EXAMPLES.filter((example) => example.group === group).map(({ id }) => id);

function FieldCasesDialog(): ReactNode {
  const t = useText();
  return (
    <Dialog wide title={t.shell.top.cases} description={t.shell.top.casesHelp} onClose={closeDialog}>
      <DialogBody>
        <div className="grid gap-2 sm:grid-cols-2">
          {idsIn('case').map((id) => (
            <button
              key={id}
              type="button"
              className="flex flex-col gap-0.5 rounded-xl border p-3 text-left hover:border-accent"
              onClick={() => void openExample(id)}
            >
              <span className="font-semibold">{libraryText(id, t)?.title}</span>
              <span className="text-xs text-muted">{libraryText(id, t)?.summary}</span>
            </button>
          ))}
        </div>
      </DialogBody>
    </Dialog>
  );
}

export function ScenarioMenu(): ReactNode {
  const t = useText();
  const { top, saved } = t.shell;
  const title = useTitle();
  const trigger = (
    <Button aria-label={top.scenario(title)} className="min-w-0 shrink! pr-2">
      <span className="max-w-56 truncate">{title}</span>
      <ChevronDown aria-hidden className="size-3.5 shrink-0 text-muted" />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuGroup label={top.examples}>
        {idsIn('example').map((id) => (
          <MenuItem
            key={id}
            label={libraryText(id, t)?.title ?? id}
            help={libraryText(id, t)?.summary}
            onSelect={() => void openExample(id)}
          />
        ))}
      </MenuGroup>
      <MenuSeparator />
      <MenuItem icon={Stethoscope} label={`${top.cases}…`} onSelect={() => openDialog(<FieldCasesDialog />)} />
      <MenuItem icon={FilePlus2} label={top.newCluster} onSelect={openEmptyCluster} />
      <MenuItem icon={Archive} label={`${saved.title}…`} onSelect={() => openDialog(<SavedWorkDialog />)} />
      <MenuItem icon={FolderOpen} label={top.openFile} onSelect={openImport} />
      <MenuItem icon={Download} label={top.download} onSelect={downloadScenario} />
      <MenuItem icon={FileOutput} label={t.data.exporting.open} onSelect={() => openExport()} />
    </Menu>
  );
}
