/** `npm run schema`: writes `cgc.schema.json`, the JSON Schema for editors. A test fails when it is out of date. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { configSchema } from "../extensions/config/schema.ts";

export const SCHEMA_FILE = join(import.meta.dirname, "../cgc.schema.json");

export function jsonSchema(): object {
  const file = configSchema.partial().extend({ $schema: z.string().optional() });
  return z.toJSONSchema(file.meta({ title: "pi-cgc's cgc.json" }), { io: "input", target: "draft-7" });
}

if (import.meta.main) writeFileSync(SCHEMA_FILE, `${JSON.stringify(jsonSchema(), null, 2)}\n`);
