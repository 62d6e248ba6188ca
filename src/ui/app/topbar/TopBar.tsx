import { GraduationCap, Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '../../kit/Button';
import { GuideHeading } from '../../learn/lessons/Guide';
import { useGuideKind } from '../../state/guide';
import { usePhone } from '../../state/hooks/use-phone';
import { useLanguage, useText } from '../../state/text';
import { PAGE_COMMANDS, type CommandId } from '../page-commands';
import { showPalette } from '../palette';
import { useIsIdle } from './CommandItems';
import { otherLanguage } from './language';
import { MoreMenu } from './MoreMenu';
import { ScenarioMenu } from './ScenarioMenu';

const WORD = 'px-2.5! text-ink!';
const PHONE_OVERFLOW: CommandId[] = ['share', 'import', 'export', 'compare', 'language'];

function CommandButton({ id }: { id: CommandId }): ReactNode {
  const { icon, run } = PAGE_COMMANDS[id];
  const label = useText().shell.commands[id];
  return <IconButton icon={icon} label={label} disabled={useIsIdle(id)} className="max-lg:size-11" onClick={run} />;
}

function SearchBox(): ReactNode {
  const { top } = useText().shell;
  return (
    <button
      type="button"
      aria-keyshortcuts="Control+K"
      className="mx-auto flex h-7.5 w-80 min-w-9 shrink-[20] items-center gap-2 overflow-hidden rounded-lg border bg-canvas px-2.5 text-muted hover:border-line-strong"
      onClick={showPalette}
    >
      <Search aria-hidden className="size-3.5 shrink-0" />
      <span className="grow truncate text-left">{top.search}</span>
      <kbd aria-hidden className="rounded border bg-surface px-1 font-sans text-2xs whitespace-nowrap max-xl:hidden">
        Ctrl K
      </kbd>
    </button>
  );
}

function PhoneBar(): ReactNode {
  const { top } = useText().shell;
  const isGuided = useGuideKind() !== null;
  return (
    <header className="relative flex h-12 shrink-0 items-center border-b px-1">
      <h1 className="sr-only">{top.product}</h1>
      <div className="flex min-w-0 flex-1 items-center">{isGuided ? <GuideHeading /> : <ScenarioMenu />}</div>
      {!isGuided && (['lessons', 'undo', 'redo'] as const).map((id) => <CommandButton key={id} id={id} />)}
      <MoreMenu overflow={isGuided ? ['undo', 'redo', 'lessons', ...PHONE_OVERFLOW] : PHONE_OVERFLOW} />
    </header>
  );
}

export function TopBar(): ReactNode {
  const { top, commands } = useText().shell;
  const other = otherLanguage(useLanguage());
  if (usePhone()) return <PhoneBar />;
  return (
    <header className="flex h-12 shrink-0 items-center gap-0.5 border-b pr-4 pl-6">
      <h1 className="mr-1.5 border-r pr-4 text-[0.9375rem]/5 font-bold tracking-tight">{top.product}</h1>
      <ScenarioMenu />
      <Button variant="ghost" icon={GraduationCap} className={`${WORD} mr-3`} onClick={PAGE_COMMANDS.lessons.run}>
        {commands.lessons}
      </Button>
      <SearchBox />
      <span className="w-3 shrink-0" />
      <CommandButton id="undo" />
      <CommandButton id="redo" />
      {(['import', 'export', 'compare', 'language'] as const).map((id) => (
        <Button
          key={id}
          variant="ghost"
          lang={id === 'language' ? other : undefined}
          className={WORD}
          onClick={PAGE_COMMANDS[id].run}
        >
          {commands[id]}
        </Button>
      ))}
      <MoreMenu />
      <Button variant="primary" className="ml-2 px-4!" onClick={PAGE_COMMANDS.share.run}>
        {commands.share}
      </Button>
    </header>
  );
}
