import { Check, type LucideIcon } from 'lucide-react';
import { DropdownMenu as Primitive } from 'radix-ui';
import { useEffect, useRef, type ComponentProps, type ReactElement, type ReactNode } from 'react';
import { useText } from '../state/text';

const ITEM =
  'flex cursor-pointer items-start gap-2 rounded-md px-2 py-1.5 outline-none max-lg:py-3 data-disabled:opacity-40 data-highlighted:bg-sunken';

export interface MenuProps {
  trigger: ReactElement<ComponentProps<'button'>>;
  /** Set if the menu is already open when it is first drawn. */
  openedBy?: 'pointer' | 'keyboard';
  align?: 'start' | 'end';
  /** `right` gives a long menu the whole height of the screen. */
  side?: 'bottom' | 'right';
  children: ReactNode;
}

export function Menu({ trigger, openedBy, align = 'start', side, children }: MenuProps): ReactNode {
  const { popups } = useText().workshop;
  const content = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (openedBy !== 'keyboard') return;
    // Radix does this only if it saw the key itself.
    requestAnimationFrame(() => content.current?.querySelector<HTMLElement>('[role^=menuitem]')?.focus());
  }, [openedBy]);
  return (
    <Primitive.Root modal={false} defaultOpen={openedBy !== undefined}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        {/* Rendered outside every landmark, so it needs its own. */}
        <aside aria-label={popups.menu}>
          <Primitive.Content
            ref={content}
            align={align}
            side={side}
            sideOffset={6}
            collisionPadding={8}
            className="z-40 max-h-(--radix-dropdown-menu-content-available-height) max-w-[min(31rem,var(--radix-dropdown-menu-content-available-width))] min-w-40 animate-appear overflow-y-auto rounded-xl border bg-surface p-1 shadow-pop outline-none"
          >
            {children}
          </Primitive.Content>
        </aside>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

interface MenuItemProps {
  label: string;
  help?: string;
  icon?: LucideIcon;
  lang?: string;
  disabled?: boolean;
  onSelect: () => void;
}

export function MenuItem({ label, help, icon: Icon, lang, disabled, onSelect }: MenuItemProps): ReactNode {
  return (
    <Primitive.Item className={ITEM} textValue={label} lang={lang} disabled={disabled} onSelect={onSelect}>
      {Icon && <Icon aria-hidden className="mt-0.5 size-4 shrink-0 text-muted" />}
      <span className="min-w-0">
        <span className="block font-medium">{label}</span>
        {help && <span className="block text-xs text-muted">{help}</span>}
      </span>
    </Primitive.Item>
  );
}

interface MenuChoicesProps<Value> {
  choices: readonly { value: Value; label: string }[];
  value: Value;
  onChange: (value: Value) => void;
}

export function MenuChoices<Value extends string | number>(props: MenuChoicesProps<Value>): ReactNode {
  return (
    <Primitive.RadioGroup value={String(props.value)}>
      {props.choices.map(({ value, label }) => (
        <Primitive.RadioItem key={value} value={String(value)} className={ITEM} onSelect={() => props.onChange(value)}>
          <span className="grow">{label}</span>
          <Primitive.ItemIndicator>
            <Check aria-hidden className="mt-0.5 size-4" />
          </Primitive.ItemIndicator>
        </Primitive.RadioItem>
      ))}
    </Primitive.RadioGroup>
  );
}

export function MenuGroup({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <Primitive.Group aria-label={label}>
      <Primitive.Label className="px-2 pt-1.5 pb-0.5 text-xs font-semibold text-muted">{label}</Primitive.Label>
      {children}
    </Primitive.Group>
  );
}

export const MenuSeparator = (): ReactNode => <Primitive.Separator className="my-1 border-t" />;
