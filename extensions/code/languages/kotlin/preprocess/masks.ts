/** Valid Kotlin that the grammar stumbles over, and that can be told from its text alone. Every position is kept. */

type MaskRule = [pattern: RegExp, replace: (match: string, ...groups: string[]) => string];

export const blank = (text: string): string => text.replace(/[^\n]/g, " ");
const asName = (word: string): string => `_${word.slice(1)}`;

const SOFT_MODIFIERS = "actual|annotation|const|data|enum|expect|inner|operator|value";
const AFTER_MODIFIER =
  "class|fun|interface|object|typealias|va[lr]|abstract|inline|internal|open|private|sealed|suspend";

const MASKS: MaskRule[] = [
  // `data class A` is taken for an infix call of `class`.
  [
    new RegExp(`\\b(?:${SOFT_MODIFIERS})(?= +(?:${AFTER_MODIFIER}|${SOFT_MODIFIERS}) )`, "g"),
    (word) => "open".padEnd(word.length),
  ],
  // In `class A : B by b {`, the body is taken for a lambda. It becomes `B(   b){`.
  [/^(.{0,300}[\w>]) by ([\w.]+(?:\([^\n{}]*\))?) \{/gm, maskDelegation],
  // Modifiers and soft keywords are valid names, as in `open.close()`, but the grammar takes them for keywords.
  [
    /(?<![\w@`])(?:where|open|final|init|inline|infix|internal|external|override|public|private|sealed|suspend|dynamic|abstract|companion)(?=[.?!,:)[]| [-+!]?=)/g,
    asName,
  ],
  [/(?<![\w@`])(?:open|final|init|where|override|suspend)(?=\()/g, asName],
  // After a property, a call of `get` or `set` is taken for its accessor.
  [/(?<=^[ \t]{0,80})(?:[gs]et(?= [-+]?=)|get(?=\((?!\))| \{|<)|set(?=\((?![^\n]{0,200}\)\s*[{=])))/gm, asName],
  // An annotation on an accessor.
  [/(?<=^[ \t]{0,80})(?:@[\w.]+(?:\([^\n()]*\))?\s+){1,5}(?=(?:[a-z]+ )?(?:get\(\)|set\(\w+\) *[{=]))/gm, blank],
  // A constructor on the line after its class's name.
  [
    /(\bclass \w+(?:<[^\n{]*>)?)(\n\s*(?:@[\w.]+(?:\([^\n]*?\))?\s+|(?:internal|private|protected|public|actual)\s+)*constructor)(?=\()/g,
    (_, head = "", rest = "") => head + " ".repeat(rest.length),
  ],
  // `receiver.(block)()`.
  [/(?<=\w)\.\((\w+)\)(?=\()/g, (_, name) => `. ${name} `],
  // Since Kotlin 2: a guard in `when`, `$$"…"`, and context parameters.
  [/(?<=^[ \t]{0,80}!?is [\w.]{1,80}) if (?=.*->)/gm, () => " ,  "],
  [/(?<![\w"$}\\])\$\$+(?="""|"[^\s,)])/g, blank],
  [/^[ \t]*context\([^\n]*\)(?=\s+(?:@\w+\s+)*(?:[a-z]+ )*(?:fun|va[lr]|class) )/gm, blank],
  // An explicit backing field, whose value becomes the initialiser.
  [/(\bval \w+: [^\n=]{1,200}\n\s*)(field(?:: [^\n=]+)?)(?= =)/g, (_, head = "", field = "") => head + blank(field)],
  // A class's last member has to end its line. A carriage return does that, and moves no line's number.
  [/(?<=\S) \}/g, () => "\r}"],
  // An annotation on a function type is given that type's parameters as its arguments.
  [/(?<=: )@\w+ (?=\()/g, blank],
  // A comma after the last type parameter or type argument.
  [/,(?=\s*\n\s*>)/g, blank],
];

function maskDelegation(match: string, head = "", delegate = ""): string {
  const afterParameters = head.slice(head.lastIndexOf(")") + 1);
  const isBase = /[:,]|^\s*[A-Z]/.test(afterParameters) && !/\bva[lr] |"|\/\//.test(afterParameters);
  const isProperty = /^[^(]*\bva[lr] /.test(head) && !/\b(?:class|object)\b/.test(head);
  return isBase && !isProperty ? `${head}(   ${delegate}){` : match;
}

export function masked(source: string): string {
  return MASKS.reduce((text, [pattern, replace]) => text.replace(pattern, replace), source);
}
