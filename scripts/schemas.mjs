// Regenerates cases/*.schema.json from the zod schemas. A test fails when they are out of date.
import { writeFileSync } from 'node:fs';
import { jsonSchemas } from '../dist/index.js';

for (const [name, schema] of Object.entries(jsonSchemas())) {
  writeFileSync(new URL(`../cases/${name}`, import.meta.url), `${JSON.stringify(schema, null, 2)}\n`);
}
