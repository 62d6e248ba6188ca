import type { ComponentProps, ComponentType } from 'react';
import type { ConfigView } from '../../../engine/views/views';
import { openEditor } from '../../inspector/controls/open-editor';
import { onDemand } from '../../kit/on-demand';

export const FaultEditor = onDemand(async () => (await import('../FaultEditor')).FaultEditor);
export const ScaleEditor = onDemand(async () => (await import('../ScaleEditor')).ScaleEditor);

/** The part of an entry that opens this editor, on the configuration of the moment when it is chosen. */
export function form<Props extends object>(
  Editor: ComponentType<Props>,
  propsOf: (config: ConfigView) => NoInfer<ComponentProps<ComponentType<Props>>>,
): { open: () => void } {
  return { open: () => openEditor((config) => <Editor {...propsOf(config)} />) };
}
