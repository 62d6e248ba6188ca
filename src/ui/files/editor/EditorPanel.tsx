import { lazy, Suspense, type ReactNode } from 'react';

const YamlEditor = lazy(() => import('./YamlEditor'));

export const EditorPanel = (): ReactNode => (
  <Suspense>
    <YamlEditor />
  </Suspense>
);
