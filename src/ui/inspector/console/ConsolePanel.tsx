import { Eraser, ScrollText } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button, IconButton } from '../../kit/Button';
import { useFullText } from '../../state/full-text';
import { Prompt } from './Prompt';
import { Transcript } from './Transcript';
import { VisibilityLog } from './VisibilityLog';
import { clearConsole } from './console-store';

export function ConsolePanel(): ReactNode {
  const { panel } = useFullText().kubectl;
  const [showsLog, setShowsLog] = useState(false);
  return (
    <div className="flex h-full min-h-44 flex-col gap-2 px-3.5 py-2">
      <div className="flex shrink-0 items-center justify-between">
        <Button size="small" icon={ScrollText} onClick={() => setShowsLog(true)}>
          {panel.visibility}
        </Button>
        <IconButton size="small" icon={Eraser} label={panel.clear} onClick={clearConsole} />
      </div>
      <Transcript />
      <Prompt />
      {showsLog && <VisibilityLog onClose={() => setShowsLog(false)} />}
    </div>
  );
}
