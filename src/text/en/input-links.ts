import type { LinkFailure } from '../../scenario/link';
import { limits } from './input-limits';

export const linkFailures: Record<LinkFailure, string> = {
  'cut-off': 'This link is cut off: its end is missing. Ask for it again, and copy all of it.',
  damaged: 'This link is damaged: it was changed on its way here. Ask for it again.',
  newer: 'This link was made by a newer version of Scalescope. Reload the page, or update, and open it again.',
  'too-large': `This link is too large: it is past ${limits.linkBytes}, or ${limits.replicas}, ${limits.nodes} or ${limits.seconds}.`,
};

export const engineDiffers =
  'This link was made by another version of Scalescope, so the run may differ from what its sender saw.';
