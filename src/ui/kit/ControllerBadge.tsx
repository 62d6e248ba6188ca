import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import type { Controller } from '../../engine/history/decision';
import { useText } from '../state/text';

const TONES: Partial<Record<Controller, string>> = {
  HPA: 'bg-hpa-soft text-hpa-ink',
  VPA: 'bg-vpa-soft text-vpa-ink',
  MPA: 'bg-mpa-soft text-mpa-ink',
  CA: 'bg-ca-soft text-ca-ink',
  NAP: 'bg-nap-soft text-nap-ink',
  User: 'bg-sunken text-ink',
};

export function ControllerBadge({ controller, className }: { controller: Controller; className?: string }): ReactNode {
  const { common } = useText();
  return (
    <span
      data-term={controller in common.autoscalerNames ? controller : undefined}
      className={clsx(
        'inline-flex h-[18px] shrink-0 items-center justify-center rounded-md px-1.5 text-2xs font-semibold',
        TONES[controller] ?? 'bg-sunken text-muted',
        className,
      )}
    >
      {common.controllers[controller]}
    </span>
  );
}
