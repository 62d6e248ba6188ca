import { cloneElement, useState, type ReactNode } from 'react';
import type { MenuChoices as Choices, MenuProps } from './Menu';
import { onDemand } from './on-demand';

// The parts of a menu, for the first screen. Their code is needed only once a menu is opened.

const OpenedMenu = onDemand<MenuProps>(
  async () => (await import('./Menu')).Menu,
  ({ trigger }) => trigger,
);

export function Menu(props: Omit<MenuProps, 'openedBy'>): ReactNode {
  const [openedBy, setOpenedBy] = useState<MenuProps['openedBy']>();
  if (openedBy) return <OpenedMenu {...props} openedBy={openedBy} />;
  return cloneElement(props.trigger, {
    'aria-haspopup': 'menu',
    'aria-expanded': false,
    onClick: ({ detail }) => setOpenedBy(detail === 0 ? 'keyboard' : 'pointer'),
    onKeyDown: (event) => {
      if (!['Enter', ' ', 'ArrowDown'].includes(event.key)) return;
      event.preventDefault();
      setOpenedBy('keyboard');
    },
  });
}

export const MenuItem = onDemand(async () => (await import('./Menu')).MenuItem);
export const MenuGroup = onDemand(async () => (await import('./Menu')).MenuGroup);
export const MenuSeparator = onDemand(async () => (await import('./Menu')).MenuSeparator);
export const MenuChoices = onDemand(async () => (await import('./Menu')).MenuChoices) as typeof Choices;
