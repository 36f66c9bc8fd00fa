/** Merges the layers one setting at a time, so that a bad value costs only itself. */
import { environmentLayer, fileLayer, type Layer } from "./layers.ts";
import { type Config, configSchema, sections, settings, USER_ONLY } from "./schema.ts";

export interface ConfigSources {
  userFile: string;
  /** Undefined when the project is not trusted. */
  projectFile: string | undefined;
  env: NodeJS.ProcessEnv;
}

export interface LoadedConfig {
  config: Config;
  /** Each names the file or variable, the key and the reason. */
  problems: string[];
}

export function loadConfig({ userFile, projectFile, env }: ConfigSources): LoadedConfig {
  const values: Record<string, Record<string, unknown>> = Object.fromEntries(Object.keys(sections).map((s) => [s, {}]));
  const problems: string[] = [];

  function apply(layer: Layer, forbidden: ReadonlySet<string> = new Set()): void {
    if (layer.problem) problems.push(layer.problem);
    for (const { key, value, origin } of layer.entries) {
      const reason = forbidden.has(key) ? `only ${userFile} or the environment may set this` : objection(key, value);
      const [section = "", name = ""] = key.split(".");
      if (reason) problems.push(`${origin}: ${reason}`);
      else values[section] = { ...values[section], [name]: value };
    }
  }

  apply(fileLayer(userFile));
  if (projectFile) apply(fileLayer(projectFile), USER_ONLY);
  apply(environmentLayer(env));
  return { config: configSchema.parse(values), problems };
}

function objection(key: string, value: unknown): string | undefined {
  const schema = settings.get(key);
  if (schema) return schema.safeParse(value).error?.issues[0]?.message;
  if (Object.hasOwn(sections, key)) return "expected an object of settings";
  const bare = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, "");
  const known = [...settings.keys()];
  const meant = known.filter((each) => bare(each).endsWith(bare(key)));
  if (meant.length === 1) return `unknown key (did you mean ${meant[0]}?)`;
  const siblings = known.filter((each) => each.split(".")[0] === key.split(".")[0]);
  return `unknown key (known: ${(siblings.length > 0 ? siblings : Object.keys(sections)).join(", ")})`;
}
