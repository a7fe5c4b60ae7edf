#!/usr/bin/env node
// Starts the bundled command from V8's code cache, which saves compiling it on every run. V8 ignores a cache that was
// made by another version of Node. This file is CommonJS because Node starts that sooner.
import fs = require('node:fs');
import url = require('node:url');
import v8 = require('node:v8');
import vm = require('node:vm');

const bundle = `${__dirname}/command.js`;
const cache = `${__dirname}/command.cache`;
// The build checks that the bundle is ASCII, which is read sooner than UTF-8.
const script = new vm.Script(`(function (require, bundleUrl) {${fs.readFileSync(bundle, 'latin1')}\n})`, {
  filename: bundle,
  cachedData: fs.existsSync(cache) ? fs.readFileSync(cache) : undefined,
});
// The build sets this for one run, so that the cache holds the functions that a run really uses.
if (process.env.GRADE_SAVE_CODE_CACHE) process.on('exit', () => fs.writeFileSync(cache, script.createCachedData()));
script.runInThisContext()(require, url.pathToFileURL(bundle).href);
// Node 20 optimises code so early that, in a short job, doing so takes more from the cases than it saves.
// V8 would refuse a cache that was saved with this flag set.
if (process.versions.node.startsWith('20.') && !process.env.GRADE_SAVE_CODE_CACHE)
  v8.setFlagsFromString('--interrupt-budget=1000000');
