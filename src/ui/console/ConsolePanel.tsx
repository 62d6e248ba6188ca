import { Eraser, Maximize2, ScrollText } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button, IconButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { useText } from '../text';
import { clearConsole } from './console-store';
import { Prompt } from './Prompt';
import { Transcript } from './Transcript';
import { VisibilityLog } from './VisibilityLog';

export function ConsolePanel(): ReactNode {
  const { panel } = useText().kubectl;
  const [dialog, setDialog] = useState<'console' | 'visibility' | null>(null);
  const close = (): void => setDialog(null);
  return (
    <div className="flex h-full min-h-72 flex-col gap-2 px-3.5 py-2">
      <div className="flex shrink-0 items-center gap-1">
        <Button size="small" icon={ScrollText} className="mr-auto" onClick={() => setDialog('visibility')}>
          {panel.visibility}
        </Button>
        <IconButton size="small" icon={Eraser} label={panel.clear} onClick={clearConsole} />
        <IconButton size="small" icon={Maximize2} label={panel.enlarge} onClick={() => setDialog('console')} />
      </div>
      {dialog === 'console' ? (
        <Dialog wide title={panel.title} description={panel.description} onClose={close}>
          <div className="flex h-[70dvh] min-h-0 flex-col gap-2 px-5 pb-4">
            <Transcript />
            <Prompt autoFocus />
          </div>
        </Dialog>
      ) : (
        <>
          <Transcript />
          <Prompt />
        </>
      )}
      {dialog === 'visibility' && <VisibilityLog onClose={close} />}
    </div>
  );
}
