import { Command } from 'cmdk';
import { Crosshair, Search, type LucideIcon } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { groupBy } from '../../../kube/group-by';
import { closeDialog } from '../../kit/overlays/dialogs';
import { select } from '../../state/commands';
import { askEngine } from '../../state/engine';
import { usePlayground } from '../../state/store';
import type { Target } from '../../state/targets';
import type { PageCommand } from '../open-palette';
import type { Context } from '../table/entry';
import { titleOf } from '../table/title';
import { choose, useEffects, useTableContext } from '../use-table';
import { matching, namesToFind, search, tokensOf } from './search';

interface Row {
  id: string;
  group: string;
  label: string;
  icon?: LucideIcon;
  /** What an action is done to. */
  subject?: string;
  effect?: string;
  keys?: string;
  disabled?: boolean;
  run: () => void;
}

/** The typed text that the worker has last answered for, so that the list never mixes two searches. */
function useFound(typed: string, context: Context): { typed: string; found: Target[] } {
  const [answer, setAnswer] = useState({ typed: '', found: [] as Target[] });
  const names = namesToFind(tokensOf(typed), context).join(' ');
  useEffect(() => {
    let isLatest = true;
    void askEngine((engine) => Promise.all(tokensOf(names).map((name) => engine.find(name)))).then(
      (lists = []) => isLatest && setAnswer({ typed, found: lists.flat() }),
    );
    return () => void (isLatest = false);
  }, [typed, names]);
  return answer;
}

function useRows(typed: string, found: Target[], commands: PageCommand[], context: Context): Row[] {
  const { words } = context;
  const selected = usePlayground(({ target }) => target);
  const tokens = tokensOf(typed);
  const { objects, actions } = search(tokens, found, selected, context);
  const { effectOf } = useEffects(
    actions.map(({ entry }) => entry),
    context,
  );
  const objectRows = objects.map((target) => ({
    id: `${target.kind} ${target.name}`,
    group: words.palette.objects,
    label: titleOf(target, words),
    icon: Crosshair,
    run: () => select(target.kind === 'cluster' ? null : target),
  }));
  const actionRows = actions.map(({ target, entry }) => ({
    id: `${target.kind} ${target.name} ${entry.id}`,
    group: words.palette.actions,
    label: entry.label,
    icon: entry.icon,
    subject: titleOf(target, words),
    effect: effectOf(entry).text,
    disabled: effectOf(entry).isRefused,
    run: () => choose(entry, target),
  }));
  const commandRows = matching(commands, tokens, ({ label, group, id }) => `${label} ${group ?? id}`).map(
    ({ item }) => ({ ...item, id: `command ${item.id}`, group: item.group ?? words.palette.commands }),
  );
  // What changes the cluster comes last, so that Enter on a half-typed word does no harm.
  return tokens.length > 0
    ? [...objectRows, ...commandRows, ...actionRows]
    : [...objectRows, ...actionRows, ...commandRows];
}

function Item({ row, onSelect }: { row: Row; onSelect: () => void }): ReactNode {
  const { id, label, icon: Icon, subject, effect, keys, disabled } = row;
  return (
    <Command.Item
      value={id}
      disabled={disabled}
      onSelect={onSelect}
      className="flex min-h-9 cursor-pointer items-center gap-2.5 rounded-lg px-2.5 py-1 data-[disabled=true]:cursor-default data-[disabled=true]:text-muted data-[selected=true]:bg-accent-soft max-lg:min-h-11"
    >
      <span className="size-4 shrink-0 text-muted">{Icon && <Icon aria-hidden className="size-4" />}</span>
      <span className="flex min-w-0 grow flex-wrap items-baseline justify-between gap-x-4 wrap-anywhere">
        <span>
          <span className="font-medium">{label}</span> {subject && <span className="ml-1 text-muted">{subject}</span>}
        </span>{' '}
        {effect && <span className="text-xs text-muted">{effect}</span>}
      </span>
      {keys && <kbd className="rounded-md border px-1.5 font-sans text-xs text-muted max-lg:hidden">{keys}</kbd>}
    </Command.Item>
  );
}

function Finder({ commands, context }: { commands: PageCommand[]; context: Context }): ReactNode {
  const { palette } = context.words;
  const [opener] = useState(document.activeElement);
  const [typed, setTyped] = useState('');
  const answer = useFound(typed, context);
  const rows = useRows(answer.typed, answer.found, commands, context);
  const [marked, setMarked] = useState({ typed: '', id: '' });
  const enabled = rows.filter(({ disabled }) => !disabled);
  const active = enabled.find(({ id }) => marked.typed === answer.typed && id === marked.id) ?? enabled[0];

  function run(row: Row | undefined): void {
    if (!row) return;
    closeDialog();
    row.run();
  }

  // Enter may be pressed before the worker has answered for the last letters.
  const isAwaited = useRef(false);
  useEffect(() => {
    if (!isAwaited.current || answer.typed !== typed) return;
    isAwaited.current = false;
    run(active);
  });
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (answer.typed === typed) run(active);
    else isAwaited.current = true;
  }

  return (
    <Dialog.Root open onOpenChange={closeDialog}>
      <Dialog.Portal>
        {/* Radix's own overlay adds a style element, which the content security policy blocks. */}
        <div className="fixed inset-0 z-30 bg-[rgb(10_14_24/0.35)]" />
        <Dialog.Content
          aria-describedby={undefined}
          onCloseAutoFocus={() =>
            document.activeElement === document.body && opener instanceof HTMLElement && opener.focus()
          }
          className="fixed inset-x-2 top-2 z-30 mx-auto max-w-xl animate-appear overflow-hidden rounded-2xl border bg-surface shadow-pop outline-none lg:top-[10dvh]"
        >
          <Dialog.Title className="sr-only">{palette.title}</Dialog.Title>
          <Command
            label={palette.title}
            shouldFilter={false}
            vimBindings={false}
            loop
            value={active?.id ?? ''}
            onValueChange={(id) => setMarked({ typed: answer.typed, id })}
            onKeyDown={onKeyDown}
          >
            <div className="flex items-center gap-2.5 border-b px-4">
              <Search aria-hidden className="size-4 shrink-0 text-muted" />
              <Command.Input
                value={typed}
                onValueChange={setTyped}
                placeholder={palette.placeholder}
                className="h-12 min-w-0 grow text-base outline-none max-lg:text-[1rem]"
              />
            </div>
            <Command.List label={palette.title} className="max-h-[min(26rem,60dvh)] scroll-py-8 overflow-y-auto p-1.5">
              {[...groupBy(rows, ({ group }) => group)].map(([heading, members]) => (
                <Command.Group
                  key={heading}
                  heading={<p className="px-2.5 pt-2 pb-1 text-xs font-semibold text-muted">{heading}</p>}
                  value={heading}
                >
                  {members.map((row) => (
                    <Item key={row.id} row={row} onSelect={() => run(row)} />
                  ))}
                </Command.Group>
              ))}
            </Command.List>
            {rows.length === 0 && (
              <p role="status" className="px-4 pt-2 pb-5 text-muted">
                {palette.nothing}
              </p>
            )}
          </Command>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

export function Palette(props: { commands: PageCommand[]; loadMore: () => Promise<PageCommand[]> }): ReactNode {
  const { commands, loadMore } = props;
  const [more, setMore] = useState<PageCommand[]>([]);
  useEffect(() => void loadMore().then(setMore), [loadMore]);
  const context = useTableContext();
  return context && <Finder commands={[...commands, ...more]} context={context} />;
}
