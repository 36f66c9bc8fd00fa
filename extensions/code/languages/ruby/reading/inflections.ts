/** How Rails gets from the name of a table or an association to that of a class. */

const SINGULARS: [RegExp, string][] = [
  [/people$/, "person"],
  [/children$/, "child"],
  [/(movie|cookie)s$/, "$1"],
  [/ies$/, "y"],
  [/(ss|x|ch|sh|status|alias|bus)es$/, "$1"],
  [/s$/, ""],
];

export function singular(plural: string): string {
  const rule = SINGULARS.find(([ending]) => ending.test(plural));
  return rule ? plural.replace(...rule) : plural;
}

export function camelize(name: string): string {
  return name.replace(/(?:^|_)([a-z\d])/g, (_, letter: string) => letter.toUpperCase());
}
