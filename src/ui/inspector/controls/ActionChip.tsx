import type { ReactNode } from 'react';
import type { Change } from '../../../scenario/actions';
import type { Knob } from '../../../text/knob';
import { ChipButton } from '../../kit/Chip';
import { Tooltip } from '../../kit/Tooltip';
import { act } from '../../state/commands';

interface ActionChipProps {
  text: Knob;
  /** A change to apply, or a callback. */
  does: Change | (() => void);
}

export function ActionChip({ text, does }: ActionChipProps): ReactNode {
  return (
    <Tooltip content={text.help ?? text.label}>
      <ChipButton onClick={typeof does === 'function' ? does : () => act([does])}>{text.label}</ChipButton>
    </Tooltip>
  );
}
