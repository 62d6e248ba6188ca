import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { Dialog, DialogFooter } from '../kit/Dialog';
import { useText } from '../text';

interface MessageDialogProps {
  title: string;
  message: string;
  onClose: () => void;
  /** Further buttons. */
  children?: ReactNode;
}

export function MessageDialog({ title, message, onClose, children }: MessageDialogProps): ReactNode {
  const { shell } = useText();
  return (
    <Dialog title={title} description={message} onClose={onClose}>
      <DialogFooter>
        {children}
        <Button variant="primary" onClick={onClose}>
          {shell.understood}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
