import { hasLink } from '../../scenario/link';
import { addPaste } from '../files/import/add-paste';
import { droppedFiles } from '../files/import/dropped-files';
import { addImportFiles, clearImportInput, useImportInput } from '../files/import/import-input';
import { isImportDialog, openImport } from '../files/import/open-import';
import { useDialog } from '../kit/overlays/dialogs';
import { openLink } from './open-link';
import { isTyping } from './keyboard/shortcuts';

function receive(data: DataTransfer): void {
  const { dialog } = useDialog.getState();
  const text = data.getData('text/plain');
  const files = [...data.files];
  // Another form is open, and its input must not be lost.
  if ((dialog && !isImportDialog(dialog)) || (files.length === 0 && !text.trim())) return;
  if (/^https?:\S+$/.test(text.trim()) && hasLink(text)) {
    void openLink(text);
    return;
  }
  if (!dialog) {
    if (useImportInput.getState().isFinished) clearImportInput();
    openImport();
  }
  if (files.length > 0) void droppedFiles(data).then(addImportFiles);
  else addPaste(text);
}

const carriesFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes('Files') ?? false;

/** Manifests pasted or dropped anywhere on the page go to the import dialog. */
export function listenForImports(): void {
  addEventListener('paste', (event) => {
    if (!event.clipboardData || isTyping(event.target)) return;
    event.preventDefault();
    receive(event.clipboardData);
  });
  addEventListener('dragover', (event) => carriesFiles(event) && event.preventDefault());
  addEventListener('drop', (event) => {
    if (!event.dataTransfer || !carriesFiles(event)) return;
    // Otherwise the browser would leave the page to show the file.
    event.preventDefault();
    receive(event.dataTransfer);
  });
}
