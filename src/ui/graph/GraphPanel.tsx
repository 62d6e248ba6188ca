import { ReactFlowProvider } from '@xyflow/react';
import type { ReactNode } from 'react';
import { usePlayground } from '../store/store';
import { useText } from '../text';
import { ClusterFlow } from './ClusterFlow';
import './graph.css';
import { StatCards } from './StatCards';

export function GraphPanel(): ReactNode {
  const words = useText().stage.graph;
  const started = usePlayground((state) => state.view !== null);
  const opened = usePlayground((state) => state.opened);
  if (!started) return <p className="grid h-full place-items-center text-muted">{words.loading}</p>;
  return (
    <div className="@container flex h-full flex-col">
      <StatCards />
      <ReactFlowProvider key={opened}>
        <ClusterFlow />
      </ReactFlowProvider>
    </div>
  );
}
