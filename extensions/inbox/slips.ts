/** Mends the slips that models make in a call, as Pi does for other tools. */

export interface Shape {
  type: string;
  properties?: Record<string, Shape>;
  items?: Shape;
}

/** `"1"` for 1, 1 for `"1"`, JSON in a string for a list or an object, and null for a field that is not used. */
export function mendSlips(value: unknown, shape: Shape | undefined): unknown {
  switch (shape?.type) {
    case "integer":
      return typeof value === "string" && value.trim() && Number.isInteger(Number(value)) ? Number(value) : value;
    case "string":
      return typeof value === "number" || typeof value === "boolean" ? String(value) : value;
    case "array": {
      const list = fromJson(value);
      return Array.isArray(list) ? list.map((each) => mendSlips(each, shape.items)) : value;
    }
    case "object": {
      const object = fromJson(value);
      if (typeof object !== "object" || object === null || Array.isArray(object)) return value;
      const used = Object.entries(object).filter(([, field]) => field !== null);
      return Object.fromEntries(used.map(([key, field]) => [key, mendSlips(field, shape.properties?.[key])]));
    }
    default:
      return value;
  }
}

function fromJson(value: unknown): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}
