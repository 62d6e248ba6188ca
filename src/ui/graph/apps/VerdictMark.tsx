import { clsx } from 'clsx';
import { Check, Clock, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useText } from '../../state/text';
import { VERDICT_TONES, type Verdict } from './verdict';

const LOOKS = {
  danger: [TriangleAlert, 'text-danger-ink font-semibold'],
  warning: [Clock, 'text-warning-ink font-semibold'],
  info: [Info, 'text-muted'],
  good: [Check, 'text-good-ink'],
} as const;

export function VerdictMark({ verdict, iconOnly }: { verdict: Verdict; iconOnly?: boolean }): ReactNode {
  const text = useText().stage.graph.verdicts[verdict];
  const [Icon, look] = LOOKS[VERDICT_TONES[verdict]];
  return (
    <span data-verdict={verdict} title={text} className={clsx('ml-auto flex items-center gap-1 text-xs', look)}>
      <Icon aria-hidden className="size-3.5 shrink-0" />
      <span className={iconOnly ? 'sr-only' : 'whitespace-nowrap'}>{text}</span>
    </span>
  );
}
