import { Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShownControls } from '../../state/guide';
import { useText } from '../../state/text';
import { findWorkload } from '../controls/lookups';
import { useDeclared } from '../controls/use-declared';
import { AppKnob } from '../knobs/AppKnobs';
import { LoadKnob, LoadRows } from '../knobs/LoadKnobs';
import { Head, IconMark } from '../parts/Sheet';
import { Why } from '../why/Why';

export function UsersSheet({ name: app }: { name: string }): ReactNode {
  const { titles, about } = useText().inspector;
  const config = useDeclared();
  const exists = findWorkload(config, app) !== undefined;
  const isQueue = config.apps[app]?.queue === true;
  const shows = useShownControls();
  return (
    <>
      <Head mark={<IconMark icon={Users} />} title={titles.users} about={about.users(app)}>
        {exists && shows('load') && <LoadKnob app={app} />}
        {exists && shows() && !isQueue && <AppKnob app={app} field="retries" />}
        {exists && shows('load') && <LoadRows app={app} />}
      </Head>
      <Why leads={({ evidence }) => evidence.kind === 'world.app'} events={['podsReady', 'caScan', 'scaleUp']} />
    </>
  );
}
