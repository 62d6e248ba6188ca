import { CloudCheck, CloudDownload, CloudOff, Ellipsis, Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../kit/Button';
import { Menu, MenuChoices, MenuGroup, MenuItem, MenuSeparator } from '../../kit/LazyMenu';
import { usePhone } from '../../state/hooks/use-phone';
import { useText } from '../../state/text';
import { useOffline } from '../offline/offline';
import type { CommandId } from '../page-commands';
import { showPalette } from '../palette';
import { CommandItems } from './CommandItems';
import { setTheme, THEMES, useTheme } from './theme';

const OFFLINE_ICONS = { saving: CloudDownload, ready: CloudCheck, unavailable: CloudOff };

/** `overflow` is what the bar has no room for. */
export function MoreMenu({ overflow = [] }: { overflow?: CommandId[] }): ReactNode {
  const { shell, workshop } = useText();
  const { top } = shell;
  const theme = useTheme();
  const status = useOffline();
  const isPhone = usePhone();
  const StatusIcon = OFFLINE_ICONS[status];
  return (
    <Menu
      align="end"
      trigger={<Button variant="ghost" icon={Ellipsis} aria-label={top.more} className="text-ink! max-lg:size-11" />}
    >
      {isPhone && (
        <>
          <MenuItem icon={Search} label={top.search} onSelect={showPalette} />
          <CommandItems ids={overflow} />
          <MenuSeparator />
        </>
      )}
      <CommandItems ids={isPhone ? ['glossary'] : ['present', 'side', 'charts', 'glossary', 'help']} />
      <MenuSeparator />
      <MenuGroup label={top.theme}>
        <MenuChoices
          choices={THEMES.map((value) => ({ value, label: top.themes[value] }))}
          value={theme}
          onChange={setTheme}
        />
      </MenuGroup>
      <MenuSeparator />
      <p role="menuitem" aria-disabled className="flex items-center gap-2 px-2 py-1 text-xs text-muted">
        <StatusIcon aria-hidden className="size-4" />
        {workshop.offline[status]}
      </p>
    </Menu>
  );
}
