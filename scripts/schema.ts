/** `npm run schema`: writes `cgc.schema.json`, the JSON Schema for editors. A test fails when it is out of date. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { sections } from "../extensions/config/schema.ts";
import type { Setting } from "../extensions/config/setting.ts";

export const SCHEMA_FILE = join(import.meta.dirname, "../cgc.schema.json");

function objectOf(properties: object): object {
  return { type: "object", properties, additionalProperties: false };
}

function sectionSchema(section: Record<string, Setting>): object {
  const properties = Object.entries(section).map(([name, { initial, description, schema }]) => [
    name,
    { ...(initial !== undefined && { default: initial }), description, ...schema },
  ]);
  return objectOf(Object.fromEntries(properties));
}

export function jsonSchema(): object {
  const properties = Object.entries(sections).map(([name, section]) => [name, sectionSchema(section)]);
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    ...objectOf({ ...Object.fromEntries(properties), $schema: { type: "string" } }),
    title: "pi-cgc's cgc.json",
  };
}

if (import.meta.main) writeFileSync(SCHEMA_FILE, `${JSON.stringify(jsonSchema(), null, 2)}\n`);
