import { lazy } from 'react';
import { openDialog } from '../../kit/overlays/dialogs';
import type { GalleryProps } from './GalleryDialog';

const GalleryDialog = lazy(async () => ({ default: (await import('./GalleryDialog')).GalleryDialog }));

export function openGallery(props: GalleryProps = {}): void {
  openDialog(<GalleryDialog {...props} />);
}
