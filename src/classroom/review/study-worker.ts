import { parentPort } from 'node:worker_threads';
import { type Study, study } from './study.js';

parentPort?.on('message', async (asked: Study) => parentPort?.postMessage(await study(asked, false)));
