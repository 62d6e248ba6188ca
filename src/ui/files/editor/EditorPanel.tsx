import { lazy, Suspense, type ReactNode } from 'react';
import { Button } from '../../kit/Button';
import { showSideTab } from '../../state/commands';
import { usePlayground } from '../../state/store';
import { useText } from '../../state/text';

const YamlEditor = lazy(() => import('./YamlEditor'));

export const EditorPanel = (): ReactNode => (
  <Suspense>
    <YamlEditor />
  </Suspense>
);

/** Hidden on narrow screens, where the side panel's tab opens the editor. */
export function EditorButton(): ReactNode {
  const { editor } = useText().data;
  const isOpen = usePlayground(({ sideTab }) => sideTab === 'yaml');
  return (
    <Button
      aria-pressed={isOpen}
      className="ml-1 aria-pressed:bg-sunken max-[87rem]:hidden"
      onClick={() => showSideTab(isOpen ? 'inspect' : 'yaml')}
    >
      {editor.button}
    </Button>
  );
}
