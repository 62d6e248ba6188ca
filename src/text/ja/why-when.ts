import type { Catalog } from '../catalog';
import { nodeCount, podCount } from './common';

export const when: Catalog['why']['when'] = {
  podsReady: (count) => `${podCount(count)}が Ready になる時刻`,
  nodesReady: (count) => `${nodeCount(count)}が Ready になる時刻`,
  events: {
    restart: '再起動の時刻',
    nodeRemoval: 'ノードを削除できる時刻',
    caScan: 'CA の次のスキャン',
    hpaSync: 'HPA の次の同期',
    scaleUp: 'Pod を追加できる時刻',
    scaleDown: 'Pod を削除できる時刻',
    kedaPoll: 'KEDA の次のポーリング',
    vpaPass: '次の推奨値の計算',
    vpaUpdate: 'Pod のサイズを変更できる時刻',
  },
  conditions: {
    nodeRemoval: 'ノードが必要になると、待ち時間は最初からになります。',
    scaleUp: '負荷が再び下がると、待ち時間は最初からになります。',
    scaleDown: 'Pod が再び必要になると、待ち時間は最初からになります。',
    vpaUpdate: '推奨値が変わらず、PDB などの制限がない場合です。',
  },
  phases: {
    caScan: 'CA のスキャン',
    poolCreation: 'プールの作成',
    nodeBoot: 'ノードの起動',
    podStart: 'Pod の起動',
    backOff: 'バックオフ',
    unneeded: '不要な状態の継続',
    cooldown: 'クールダウン',
    hpaSync: 'HPA の同期',
    stabilization: '安定化ウィンドウ',
    kedaPoll: 'ポーリング間隔',
    podAge: 'Pod の稼働時間',
    vpaPass: 'VPA の実行',
  },
  at: (time) => time,
  done: (length) => `${length}、完了`,
  partOf: (part, whole) => `${part} / ${whole}`,
};
