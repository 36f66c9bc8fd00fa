/** Converts arguments that a model sent with the wrong type, as Pi does for other tools. */

export interface JsonSchema {
  type: string;
  properties?: Record<string, JsonSchema>;
  items?: JsonSchema;
}

/** A value that cannot be converted is returned as it is, and is refused later. */
export function coerce(value: unknown, schema: JsonSchema | undefined): unknown {
  switch (schema?.type) {
    case "integer":
      return isIntegerText(value) ? Number(value) : value;
    case "string":
      return typeof value === "number" || typeof value === "boolean" ? String(value) : value;
    case "array": {
      const list = parseIfJson(value);
      return Array.isArray(list) ? list.map((each) => coerce(each, schema.items)) : value;
    }
    case "object": {
      const object = parseIfJson(value);
      if (typeof object !== "object" || object === null || Array.isArray(object)) return value;
      // Some models send null for each field that they do not use.
      const used = Object.entries(object).filter(([, field]) => field !== null);
      return Object.fromEntries(used.map(([key, field]) => [key, coerce(field, schema.properties?.[key])]));
    }
    default:
      return value;
  }
}

function isIntegerText(value: unknown): boolean {
  return typeof value === "string" && value.trim() !== "" && Number.isInteger(Number(value));
}

function parseIfJson(value: unknown): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}
