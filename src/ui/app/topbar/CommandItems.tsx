import type { ReactNode } from 'react';
import { MenuItem } from '../../kit/LazyMenu';
import { usePlayground } from '../../state/store';
import { useLanguage, useText } from '../../state/text';
import { PAGE_COMMANDS, type CommandId } from '../page-commands';
import { otherLanguage } from './language';

/** Whether undo or redo has nothing to do. */
export const useIsIdle = (id: CommandId): boolean =>
  usePlayground(({ past, future }) => (id === 'undo' && past.length === 0) || (id === 'redo' && future.length === 0));

function CommandItem({ id }: { id: CommandId }): ReactNode {
  const { icon, run } = PAGE_COMMANDS[id];
  const other = otherLanguage(useLanguage());
  return (
    <MenuItem
      icon={icon}
      label={useText().shell.commands[id]}
      lang={id === 'language' ? other : undefined}
      disabled={useIsIdle(id)}
      onSelect={run}
    />
  );
}

export const CommandItems = ({ ids }: { ids: CommandId[] }): ReactNode =>
  ids.map((id) => <CommandItem key={id} id={id} />);
