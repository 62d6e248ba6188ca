import { clsx } from 'clsx';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { DropdownMenu as Primitive } from 'radix-ui';
import { Fragment, useEffect, useRef, useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { elementOf } from '../state/targets';
import { endGesture, useGesture, type OpenMenu } from './gesture-store';
import { additions } from './table/cluster';
import { present, type Context, type Entry } from './table/entry';
import type { StatedEffect } from './table/stated-effect';
import { sectionsOf } from './table/table';
import { titleOf } from './table/title';
import { choose, useEffects, useTableContext } from './use-table';

const ITEM =
  'flex cursor-pointer items-center gap-2.5 rounded-lg px-2 py-1 outline-none select-none min-h-8 max-lg:min-h-11 data-disabled:cursor-default data-disabled:text-muted data-highlighted:bg-sunken';

function Item({ entry, effect, onSelect }: { entry: Entry; effect: StatedEffect; onSelect: () => void }): ReactNode {
  const { label, icon: Icon, entries } = entry;
  return (
    <Primitive.Item
      className={ITEM}
      textValue={label}
      disabled={effect.isRefused}
      aria-haspopup={entries && 'menu'}
      onKeyDown={({ key }) => entries && key === 'ArrowRight' && onSelect()}
      onSelect={(event) => {
        event.preventDefault();
        onSelect();
      }}
    >
      {Icon && <Icon aria-hidden className="size-4 shrink-0 text-muted" />}
      <span className="flex min-w-0 grow flex-wrap items-baseline justify-between gap-x-4 wrap-anywhere">
        <span className="font-medium">{label}</span>{' '}
        {effect.text && <span className="text-xs text-muted">{effect.text}</span>}
      </span>
      {entries && <ChevronRight aria-hidden className="size-4 shrink-0 text-muted" />}
    </Primitive.Item>
  );
}

/** A list within the menu takes its place, since a phone has no room for two side by side. */
function OpenedMenu({ menu, context }: { menu: OpenMenu; context: Context }): ReactNode {
  const { of, anchor, side, opener } = menu;
  const { words, t } = context;
  const [path, setPath] = useState<string[]>([]);
  let title = of === 'add' ? t.gestures.chips.add : titleOf(of, words);
  let sections = of === 'add' ? [present(additions(context))] : sectionsOf(of, context);
  for (const id of path) {
    const parent = sections.flat().find((entry) => entry.id === id);
    [title, sections] = [parent?.label ?? title, [parent?.entries?.() ?? []]];
  }
  const { isReady, effectOf } = useEffects(sections.flat(), context);

  const content = useRef<HTMLDivElement>(null);
  const isByKeyboard = useRef(opener?.matches(':focus-visible'));
  useEffect(() => {
    const first = content.current?.querySelector<HTMLElement>('[role=menuitem]:not([data-back], [data-disabled])');
    ((isByKeyboard.current && first) || content.current)?.focus({ preventScroll: true });
    content.current?.scrollTo(0, 0);
  }, [path, isReady]);
  useEffect(() => {
    const element = of === 'add' ? null : elementOf(of);
    element?.setAttribute('data-aimed', '');
    return () => element?.removeAttribute('data-aimed');
  }, [of]);

  function close(): void {
    if (useGesture.getState().menu === menu) endGesture();
  }
  function leave(): void {
    close();
    // Before a form opens, so that the form also returns the focus there.
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  }
  function select(entry: Entry): void {
    if (entry.entries) return setPath([...path, entry.id]);
    leave();
    return choose(entry, of === 'add' ? undefined : of);
  }
  const back = (): void => setPath(path.slice(0, -1));

  // The effects decide its size, so it opens with them.
  if (!isReady) return null;
  return createPortal(
    <aside aria-label={t.workshop.popups.menu}>
      <Primitive.Root open modal={false} onOpenChange={close}>
        <Primitive.Trigger asChild>
          <span
            aria-hidden
            className="pointer-events-none fixed"
            style={{ left: anchor.x, top: anchor.y, width: anchor.width, height: anchor.height }}
          />
        </Primitive.Trigger>
        <Primitive.Content
          ref={content}
          aria-labelledby={undefined}
          aria-label={title}
          side={side}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          loop
          className="z-40 max-h-(--radix-dropdown-menu-content-available-height) w-max max-w-[min(26rem,100vw-1rem)] min-w-56 animate-appear overflow-y-auto rounded-xl border bg-surface p-1 shadow-pop outline-none"
          onKeyDown={({ key }) => key === 'ArrowLeft' && back()}
          onKeyDownCapture={() => (isByKeyboard.current = true)}
          onPointerDownCapture={() => (isByKeyboard.current = false)}
          onContextMenu={(event) => event.preventDefault()}
          onEscapeKeyDown={leave}
          onFocusOutside={(event) => event.preventDefault()}
          onPointerDownOutside={(event) =>
            opener?.matches('[aria-haspopup]') && opener.contains(event.target as Node) && event.preventDefault()
          }
          onCloseAutoFocus={(event) => event.preventDefault()}
        >
          {path.length > 0 ? (
            <Primitive.Item
              data-back
              aria-label={words.back}
              className={clsx(ITEM, 'text-xs font-semibold text-muted')}
              onSelect={(event) => {
                event.preventDefault();
                back();
              }}
            >
              <ChevronLeft aria-hidden className="size-4" />
              {title}
            </Primitive.Item>
          ) : (
            of !== 'add' && (
              <Primitive.Label className="truncate px-2 py-1 text-xs font-semibold text-muted">{title}</Primitive.Label>
            )
          )}
          {sections.flat().length === 0 && (
            <Primitive.Item disabled className={ITEM}>
              {words.nothing}
            </Primitive.Item>
          )}
          {sections.map((section, index) => (
            <Fragment key={index}>
              {index > 0 && <Primitive.Separator className="my-1 border-t" />}
              {section.map((entry) => (
                <Item key={entry.id} entry={entry} effect={effectOf(entry)} onSelect={() => select(entry)} />
              ))}
            </Fragment>
          ))}
        </Primitive.Content>
      </Primitive.Root>
    </aside>,
    document.body,
  );
}

export function ActionMenu({ menu }: { menu: OpenMenu }): ReactNode {
  const context = useTableContext();
  return context && <OpenedMenu menu={menu} context={context} />;
}
