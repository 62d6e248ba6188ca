import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useInSight } from '../../state/hooks/use-in-sight';
import type { Size } from '../../state/hooks/use-size';
import type { Card } from '../layout/boxes';
import { SLOW_PACE_MS } from '../pace';
import { AppCard } from './AppCard';
import { AppLine } from './AppLine';
import { detailIn, useMagnification } from './lens';
import { useAppFacts } from './use-app-facts';

interface ZoomedAppProps extends Size {
  app: string;
  /** The line or tile that stands for the app until there is room for more. */
  children: ReactNode;
}

/** Drawn at its size on screen and scaled down, so that the text keeps its size. */
function Detail({ app, width, height, magnified, children }: ZoomedAppProps & { magnified: number }): ReactNode {
  const facts = useAppFacts(app, SLOW_PACE_MS);
  const onScreen = { width: width * magnified, height: height * magnified };
  const detail = facts && detailIn(onScreen, Number(facts.hpa !== null) + Number(facts.vpa !== null));
  if (!facts || !detail) return children;
  return (
    <div className="loop-zoomed" style={{ ...onScreen, scale: 1 / magnified }}>
      {detail === 'label' ? (
        <AppLine facts={facts} stacked className="size-full" />
      ) : (
        <AppCard card={{ name: app, size: detail, width: onScreen.width }} />
      )}
    </div>
  );
}

function InSight(props: ZoomedAppProps & { magnified: number }): ReactNode {
  const [watch, inSight] = useInSight();
  return (
    <div ref={watch} className="size-full">
      {inSight ? <Detail {...props} /> : props.children}
    </div>
  );
}

/** An app in a small box, which gets a name and then a whole card as the graph is zoomed in. */
export function ZoomedApp(props: ZoomedAppProps): ReactNode {
  const { app, width, height, children } = props;
  const magnified = useMagnification();
  const hasRoom = detailIn({ width: width * magnified, height: height * magnified }, 1) !== null;
  return (
    <div data-place={app} className={clsx('shrink-0', hasRoom && 'relative')} style={{ width, height }}>
      {hasRoom ? <InSight {...props} magnified={magnified} /> : children}
    </div>
  );
}

export function PlacedApp({ card }: { card: Card }): ReactNode {
  const drawn = <AppCard card={card} />;
  if (card.size !== 'line') return drawn;
  return (
    <ZoomedApp app={card.name} width={card.width} height={card.height}>
      {drawn}
    </ZoomedApp>
  );
}
