/** Rewrites a source before the grammar sees it: directives and XML markup go, and syntax that it lacks is masked. */
import { withoutDirectives } from "./directives.ts";

const DOC_LINE = /^[ \t]*\/\/\/.*/gm;
const REFERENCE_TAG = /<\w+ (?:cref|langword)="(?:\w:)?([^"]*)"\s*\/>|<\w+ref name="([^"]*)"\s*\/>/g;

/** Documentation is XML, whose first line would be a mere `<summary>`. */
function withoutMarkup(comment: string): string {
  return comment.replace(REFERENCE_TAG, "$1$2").replace(/<\/?\w[^<>]*>/g, "");
}

export function extract(source: string): string {
  return withoutDirectives(source).replace(DOC_LINE, withoutMarkup);
}

/** Each pattern of valid code that the grammar lacks, with text of the same length that it can read. */
const MASKS: [pattern: RegExp, mask: (text: string) => string][] = [
  // An empty collection.
  [/(?<=(?:[=(,:?>]|\breturn)\s{0,40})\[\](?=\s*[;,):}])/g, () => "_ "],
  // A collection whose first item is named like an attribute's target.
  [
    /(?<=(?:[=(,>]|\breturn)\s{0,40})\[(?:assembly|field|method|module|param|property|type)\b(?! ?:)/g,
    (text) => `[_${text.slice(2)}`,
  ],
  // A comma after the last item of a collection.
  [/(?<=[\w)}\]"]),(?=\s+\])/g, () => " "],
  // `params` with a collection that is no array, which the grammar takes only if it is nullable.
  [/\bparams [\w.]+<[^()[\]]*> (?=\w)/g, (text) => `${text.trimEnd()}?`],
  // A variable named `async`.
  [/\basync(?=\s?[;,)=?&|])/g, () => "_sync"],
  // An assignment through `?.`.
  [/\?(?=\.[\w.]+ [-+]?= )/g, () => " "],
];

export function simplify(source: string): string {
  return MASKS.reduce((text, [pattern, mask]) => text.replace(pattern, mask), source);
}
