import type { Catalog } from '../catalog';
import { span } from './common';
import { ja } from './phrase';

export const upgrade: Catalog['world']['upgrade'] = {
  title: (name) => `${name}: アップグレード`,
  stages: {
    started: ({ pool, total }) => ja`${pool}のアップグレードを開始します。ノード${total}台を入れ替えます。`,
    running: ({ pool, done, total }) => ja`${pool}はアップグレード中です。${total}台中${done}台を入れ替えました。`,
    finished: ({ pool, seconds }) => ja`${pool}のアップグレードは${span(seconds)}で完了しました。`,
    awaitsNode: ({ node }) => ja`${node}はアップグレード中です。代わりのノードが Ready になるまで Pod は残ります。`,
    noCapacity: ({ pool }) => ja`ゾーンに新しいノード用のマシンがないため、${pool}のアップグレードは待機しています。`,
    draining: ({ node }) => ja`アップグレードのため${node}を cordon してドレインします。Pod がなくなると削除されます。`,
    forced: ({ node, pods }) =>
      ja`アップグレードの待ち時間が過ぎたため、${node}の Pod ${pods}個を PDB にかかわらず終了させました。`,
    newNode: ({ node }) => ja`${node}は古いノードの代わりです。入れ替えが終わるまで、オートスケーラーは削除しません。`,
    awaitsBatch: ({ node }) =>
      ja`${node}は cordon されています。古いノードはバッチごとにドレインされ、まとめて削除されます。`,
    soaking: ({ pool }) => ja`${pool}の古いノードはソーク時間のあいだ残り、課金も続きます。`,
    deleting: ({ node }) => ja`${node}は Pod が停止すると削除されます。`,
  },
  until: {
    awaitsNode: '新しいノードが起動中',
    draining: 'PDB と猶予期間が守られるのは 1 時間までで、その後 Pod は強制終了',
    awaitsBatch: '直前のバッチがソーク中',
    soaking: 'ソークが終わると、残った Pod は PDB にかかわらず削除',
  },
  surge: (maxSurge, maxUnavailable) =>
    ja`1 ゾーンずつ、maxSurge ${maxSurge}、maxUnavailable ${maxUnavailable}で進みます。`,
  blueGreen: 'ブルーグリーンでは、古いノードが削除されるまでノード数が 2 倍になります。',
  inPlace: 'その場で再作成するノードは空きができる前にドレインされるため、Pod が Pending になることがあります。',
  allowUnavailable: 'maxUnavailable を 1 にして、追加のマシンなしでノードをその場で再作成する',
};
