import { groupBy } from 'es-toolkit';
import { EVIDENCE_FILE } from '../../../shapes/review.js';
import { byId, element, setText } from '../dom.js';
import type { Sitting } from './sitting.js';

export const fileList = byId<HTMLSelectElement>('file');

export function showFiles(sitting: Sitting): void {
  const { files } = sitting.student;
  const pathOf = shownPaths(sitting);
  const folders = groupBy(files, (file) => pathOf(file).replace(/[^/]*$/, ''));
  fileList.replaceChildren(
    ...Object.entries(folders).flatMap(([label, own]) => {
      const options = own.map((file) => new Option(pathOf(file).slice(label.length), file));
      return label === '' ? options : [element('optgroup', { label }, ...options)];
    }),
  );
  setText(byId('files'), files.length > 1 ? `${files.length} files` : 'File');
}

/** A file's path as the tutor reads it: without the folders that hold all of the work. */
export function shownPaths({ student, mask }: Sitting): (file: string) => string {
  const files = student.files.filter((file) => file !== EVIDENCE_FILE);
  let shared = files[0] ?? '';
  do shared = shared.replace(/[^/]*\/?$/, '');
  while (!files.every((file) => file.startsWith(shared)));
  return (file) => mask((file.startsWith(shared) ? file.slice(shared.length) : file).replaceAll('.contents/', '/'));
}
