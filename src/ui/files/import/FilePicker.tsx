import { FileText, Folder, FolderOpen, X, type LucideIcon } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { Button } from '../../kit/Button';
import { useFullText } from '../../state/full-text';
import { given } from './dropped-files';
import { addImportFiles, removeImportFiles, type TextFile } from './import-input';

interface ChipProps {
  icon: LucideIcon;
  name: string;
  removes: (file: TextFile) => boolean;
}

function Chip({ icon: Icon, name, removes }: ChipProps): ReactNode {
  const { controls } = useFullText();
  return (
    <span className="flex h-8 max-w-full items-center gap-1.5 rounded-lg bg-sunken pr-1 pl-2">
      <Icon aria-hidden className="size-4 shrink-0 text-muted" />
      <span className="truncate">{name}</span>
      <Button
        variant="ghost"
        size="small"
        icon={X}
        aria-label={controls.form.removeNamed(name)}
        onClick={() => removeImportFiles(removes)}
      />
    </span>
  );
}

/** A folder is one chip. Each of its `tables` has its own chip, so that one that is not traffic can be removed. */
export function FilePicker({ files, tables }: { files: TextFile[]; tables: string[] }): ReactNode {
  const { shell } = useFullText();
  const input = useRef<HTMLInputElement>(null);
  const folders = new Set(files.flatMap(({ folder }) => folder ?? []));
  return (
    <div className="flex flex-wrap items-center gap-2">
      <Button icon={FolderOpen} onClick={() => input.current?.click()}>
        {shell.import.pick}
      </Button>
      <input
        ref={input}
        hidden
        multiple
        type="file"
        onChange={({ target }) => {
          void addImportFiles([...(target.files ?? [])].map(given));
          // Reset, so that picking the same file again fires a change event.
          target.value = '';
        }}
      />
      {[...folders].map((name) => (
        <Chip key={name} icon={Folder} name={name} removes={({ folder }) => folder === name} />
      ))}
      {files
        .filter(({ name, folder }) => folder === undefined || tables.includes(name))
        .map((file, index) => (
          <Chip key={index} icon={FileText} name={file.name} removes={(each) => each === file} />
        ))}
    </div>
  );
}
