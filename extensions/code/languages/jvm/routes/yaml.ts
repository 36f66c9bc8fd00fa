/** As much of YAML as settings and API documents need: the scalars in nested block mappings. */

const ENTRY = /^( *)("[^"\n]*"|'[^'\n]*'|[\w/]\S*?) *:((?:[ \t].*)?)$/gm;

export interface Scalar {
  /** From the top level down. */
  keys: string[];
  value: string;
}

/** The scalars of the first document. In Spring's settings, later ones belong to profiles. */
export function scalarsIn(text: string): Scalar[] {
  const first = text.split(/^---.*$/m).find((document) => /^\w/m.test(document)) ?? "";
  let open: { indent: number; key: string }[] = [];
  return [...first.matchAll(ENTRY)].flatMap(([, spaces = "", key = "", rest = ""]) => {
    open = [...open.filter(({ indent }) => indent < spaces.length), { indent: spaces.length, key: unquoted(key) }];
    const value = rest.replace(/\s#.*/, "").trim();
    return value === "" ? [] : { keys: open.map((each) => each.key), value: unquoted(value) };
  });
}

function unquoted(text: string): string {
  return text.replace(/^(["'])(.*)\1$/, "$2");
}
