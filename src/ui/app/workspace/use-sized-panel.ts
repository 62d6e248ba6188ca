import { useLayoutEffect, useState, type RefCallback } from 'react';
import { usePanelCallbackRef, type GroupProps, type PanelImperativeHandle } from 'react-resizable-panels';
import { setFolded, setPanelSize, usePanels, type FoldingPanel, type SizeName } from '../../state/panels';

interface SizedPanel {
  panel: { id: string; panelRef: RefCallback<PanelImperativeHandle>; defaultSize: number | string };
  onLayoutChanged: GroupProps['onLayoutChanged'];
  isFolded: boolean;
}

/** Keeps a resizable panel and the remembered arrangement in step. Dragging writes it; buttons and keys change it. */
export function useSizedPanel(name: FoldingPanel, sizeName: SizeName, usual: number | string): SizedPanel {
  const [handle, panelRef] = usePanelCallbackRef();
  const isFolded = usePanels(({ folded }) => folded.includes(name));
  const size = usePanels(({ sizes }) => (sizes[sizeName] === undefined ? usual : `${sizes[sizeName]}%`));
  const [defaultSize] = useState(usual);
  useLayoutEffect(() => {
    if (isFolded) handle?.collapse();
    else handle?.resize(size);
  }, [handle, isFolded, size]);
  return {
    panel: { id: name, panelRef, defaultSize },
    isFolded,
    onLayoutChanged(layout, { isUserInteraction }) {
      if (!isUserInteraction || !handle) return;
      if (!handle.isCollapsed()) setPanelSize(sizeName, layout[name] ?? 0);
      setFolded(name, handle.isCollapsed());
    },
  };
}
