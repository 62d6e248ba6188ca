import type { room as english } from '../en/room';
import { knob } from '../knob';

export const room: typeof english = {
  handIn: {
    title: '結果を提出',
    help: 'このリンクを講師に送ってください。どこにもアップロードされません。',
    contents: (lessons, challenges) =>
      `レッスン ${lessons} 件の最初の予想と、チャレンジ ${challenges} 件の解答が入っています。`,
    name: knob('名前', '講師にわかる名前を入力してください。'),
    link: { label: 'リンク' },
    copy: 'リンクをコピー',
    copied: 'コピーしました。',
  },
  room: {
    title: '受講者の結果',
    help: 'すべての解答を、このブラウザで再生して判定します。',
    links: knob(
      'リンク',
      '受講者が提出したリンクを貼り付けます。前後の文章は無視されます。同じ受講者のリンクは、後のものが使われます。',
    ),
    atLine: (line, problem) => `${line} 行目: ${problem}`,
    noChallenge: 'これは 1 つの実行のリンクです。「提出」で作ったリンクを送ってもらってください。',
    unreadable: (name) => `${name} さんの解答の一部を読み取れませんでした。`,
    untrusted:
      'タイトルの下にコードがあるチャレンジは、受講者の手元のコピーで判定しています。出題時の内容で判定するには、そのチャレンジのリンクも貼り付けてください。',
    none: 'この文章には、受講者のリンクがありません。',
    replaying: '再生中…',
    count: (learners) => `${learners} 人`,
    download: 'CSV をダウンロード',
  },
  table: {
    name: '名前',
    solved: 'クリア',
    unsolved: '未クリア',
    invalid: '無効',
    sawSolution: '解答例を参照',
    score: (lost, cost) => `失敗 ${lost} 件、${cost}`,
    finished: '完了',
    begun: '途中',
    right: (right, all) => `${all} 問中 ${right} 問正解`,
    solvedBy: (some, all) => `${all} 人中 ${some} 人がクリア`,
    finishedBy: (some, all) => `${all} 人中 ${some} 人が完了`,
    open: 'この解答を開く',
    answer: '正解',
  },
};
