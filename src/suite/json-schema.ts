import * as z from 'zod';
import { ENGINES } from '../../reference/index.js';
import {
  assignmentSchema,
  noRulesSchema,
  programRulesSchema,
  rulesSchema,
  testRulesSchema,
} from './assignment-schema.js';
import { caseFileSchemaForEditors } from './case-schema.js';

/** The JSON Schemas that editors use, by file name. */
export function jsonSchemas(): Record<string, object> {
  const rules = z
    .union([
      ...Object.entries(ENGINES).map(([name, { form }]) => rulesSchema(name, form)),
      programRulesSchema,
      testRulesSchema,
      noRulesSchema,
    ])
    .optional();
  return {
    'assignment.schema.json': forEditors(assignmentSchema.extend({ rules })),
    'cases.schema.json': forEditors(caseFileSchemaForEditors),
  };
}

function forEditors(schema: z.ZodType): object {
  const generated = z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
  // An editor reads 4 as a number and true as a boolean, where the grader reads only text.
  return JSON.parse(JSON.stringify(generated), (key, value: unknown) => {
    if (key === 'description' && value === '') return undefined;
    if (typeof value !== 'object' || value === null || !('typedAs' in value)) return value;
    const { typedAs, ...rest } = value;
    return { ...rest, type: typedAs };
  });
}
