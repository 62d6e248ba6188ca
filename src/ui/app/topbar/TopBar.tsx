import { Ellipsis, GraduationCap, Import, Keyboard, Redo2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { AnalysisButton } from '../../analysis/AnalysisButton';
import { EditorButton } from '../../files/editor/EditorPanel';
import { openImport } from '../../files/import/open-import';
import { share } from '../../files/share/share';
import { Button, IconButton } from '../../kit/Button';
import { Menu, MenuChoices, MenuGroup, MenuItem, MenuSeparator } from '../../kit/Menu';
import { openGallery } from '../../learn/gallery/open-gallery';
import { redo, undo } from '../../state/commands';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';
import { HelpItems } from './HelpItems';
import { LanguageButton, LanguageItem } from './LanguageButton';
import { Playback } from '../../charts/Playback';
import { ScenarioMenu } from './ScenarioMenu';
import { showShortcuts } from './shortcuts';
import { setTheme, THEMES, useTheme } from './theme';

function SettingsMenu(): ReactNode {
  const { top, shortcuts } = useText().shell;
  const theme = useTheme();
  return (
    <Menu align="end" trigger={<Button variant="ghost" icon={Ellipsis} aria-label={top.more} />}>
      <MenuGroup label={top.theme}>
        <MenuChoices
          choices={THEMES.map((value) => ({ value, label: top.themes[value] }))}
          value={theme}
          onChange={setTheme}
        />
      </MenuGroup>
      <MenuSeparator />
      <LanguageItem />
      <MenuItem icon={Keyboard} label={shortcuts.title} onSelect={showShortcuts} />
      <HelpItems />
    </Menu>
  );
}

export function TopBar(): ReactNode {
  const { lessons } = useText();
  const { top } = useText().shell;
  const canUndo = usePlayground(({ past }) => past.length > 0);
  const canRedo = usePlayground(({ future }) => future.length > 0);
  return (
    <header className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-3 gap-y-2 border-b px-3 py-2.5 md:grid-cols-[minmax(0,1fr)_auto_1fr] lg:px-4">
      <div className="flex min-w-0 items-center gap-4">
        <h1 className="text-[1rem] font-bold tracking-tight max-lg:sr-only">{top.product}</h1>
        <ScenarioMenu />
        <Button icon={GraduationCap} className="-ml-2 max-xl:gap-0 max-xl:px-2" onClick={() => openGallery()}>
          <span className="max-xl:sr-only">{lessons.gallery.open}</span>
        </Button>
      </div>
      <Playback />
      <div className="flex items-center justify-end gap-1">
        <IconButton
          icon={Undo2}
          label={top.undo}
          className="max-sm:disabled:hidden"
          disabled={!canUndo}
          onClick={undo}
        />
        <IconButton
          icon={Redo2}
          label={top.redo}
          className="max-sm:disabled:hidden"
          disabled={!canRedo}
          onClick={redo}
        />
        <SettingsMenu />
        <EditorButton />
        <Button
          icon={Import}
          className="mx-1 max-[87.5rem]:gap-0 max-[87.5rem]:px-2 max-lg:hidden"
          onClick={openImport}
        >
          <span className="max-[87.5rem]:sr-only">{top.import}</span>
        </Button>
        <AnalysisButton />
        <LanguageButton />
        <Button variant="primary" onClick={share}>
          {top.share}
        </Button>
      </div>
    </header>
  );
}
