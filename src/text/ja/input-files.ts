import type { FileNoteValues } from '../../scenario/import/file-notes';
import type { Catalog } from '../catalog';

export const fileNotes: Pick<Catalog['input']['notes'], keyof FileNoteValues> = {
  encoding: () =>
    'このファイルの文字コードは UTF-8 ではありません。Shift_JIS、Windows-1252、BOM なしの UTF-16 か、テキスト以外のファイルの可能性があります。UTF-8 で保存し直してください（Excel では「CSV UTF-8」を選びます）。',
  'lost-characters': () =>
    'このファイルの文字コードは UTF-8 ではないため、この行の一部の文字を読めませんでした。UTF-8 で保存し直してください。',
};
