import type { ReactNode } from 'react';
import { useText } from '../../state/text';
import { Button } from '../Button';
import { Dialog, DialogFooter } from '../Dialog';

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
