import { ChevronDown, LibraryBig, Stethoscope } from 'lucide-react';
import type { ReactNode } from 'react';
import { EXAMPLE_IDS } from '../../../library/ids';
import { openExample } from '../../files/session/open';
import { libraryText } from '../../files/session/title';
import { useTitle } from '../../files/session/use-title';
import { Button } from '../../kit/Button';
import { Menu, MenuGroup, MenuItem, MenuSeparator } from '../../kit/LazyMenu';
import { openGallery } from '../../learn/gallery/open-gallery';
import { useText } from '../../state/text';
import { CommandItems } from './CommandItems';

/** The gallery has the rest. */
const LISTED_EXAMPLES = EXAMPLE_IDS.slice(0, 6);

export function ScenarioMenu(): ReactNode {
  const t = useText();
  const { top } = t.shell;
  const title = useTitle();
  const trigger = (
    <Button
      variant="ghost"
      aria-label={top.scenario(title)}
      className="min-w-0 shrink! px-2.5! text-ink! max-lg:h-11 max-lg:text-base max-lg:font-semibold"
    >
      <span className="max-w-56 truncate">{title}</span>
      <ChevronDown aria-hidden className="size-3.5 shrink-0 text-muted" />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuGroup label={top.examples}>
        {LISTED_EXAMPLES.map((id) => (
          <MenuItem
            key={id}
            label={libraryText(id, t)?.title ?? id}
            help={libraryText(id, t)?.summary}
            onSelect={() => void openExample(id)}
          />
        ))}
      </MenuGroup>
      <MenuItem icon={LibraryBig} label={top.allExamples} onSelect={() => openGallery({ shelf: 'example' })} />
      <MenuItem icon={Stethoscope} label={top.cases} onSelect={() => openGallery({ shelf: 'case' })} />
      <MenuSeparator />
      <CommandItems ids={['newCluster', 'saved', 'download']} />
    </Menu>
  );
}
