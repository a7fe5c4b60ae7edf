import { join } from 'node:path';
import { statOf } from '../shared/files.js';

/** In a copy of an assignment, this file holds the name of the teacher's folder. */
export const FOLDER_NAME_FILE = 'folder-name.txt';

/** Whether grade init or grade ci wrote this folder. */
export function isCopy(folder: string): boolean {
  return statOf(join(folder, FOLDER_NAME_FILE)) !== undefined;
}
