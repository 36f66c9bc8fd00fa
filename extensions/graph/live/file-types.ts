/** What a file's name says about it, apart from the languages that have a parser. */
import { posix } from "node:path";
import { DIALECTS } from "../../code/languages/index.ts";
import { CODE_EXTENSIONS } from "../../code/languages/other/patterns.ts";

function extensions(...lists: string[]): (path: string) => boolean {
  const known = new Set(lists.flatMap((list) => list.split(" ")));
  return (path) => known.has(posix.extname(path).slice(1).toLowerCase());
}

/** Holds no names, so it is neither opened nor counted. Any other binary file is told by its bytes. */
export const isAsset = extensions(
  "png jpg jpeg gif ico icns webp avif bmp tif tiff heic psd woff woff2 ttf otf eot pdf docx xls xlsx ppt pptx",
  "mp3 mp4 m4a wav flac ogg mov avi mkv webm zip tar gz tgz bz2 xz zst 7z rar jar whl",
  "pyc pyo class o a so dll dylib exe wasm npy npz parquet h5 onnx safetensors sqlite sqlite3",
);

/** Whether it is a program or a template. Answers name such a file if it could not be read. */
export const hasCodeExtension = extensions(...CODE_EXTENSIONS);

const hasDocumentExtension = extensions("md mdx markdown rst txt adoc tex po pot");
const hasDataExtension = extensions(
  "json jsonc json5 jsonl toml yaml yml ini cfg conf properties xml plist csv tsv lock mod sum work",
  "css scss sass less svg map snap log patch diff example proto graphql",
);

export function isDocument(path: string): boolean {
  return (
    hasDocumentExtension(path) ||
    /(?:^|\/)(?:README|LICEN[CS]E|COPYING|NOTICE|CHANGE[A-Z]*|NEWS|AUTHORS|METADATA|PKG-INFO)$/.test(path)
  );
}

/** Documents, settings and data may name a function, but do not call it. Any other file might. */
export function holdsNoCalls(path: string): boolean {
  return isDocument(path) || hasDataExtension(path) || /(?:^|\/)\.[^/.]+$/.test(path);
}

const SECRETS = [
  /^\.env(?:rc)?(?:[._-](?!example$|sample$|template$|(?:.+\.)?[cm]?[jt]s$).+)?$/,
  /\.(?:env|pem|key)$/,
  /^(?:\.npmrc|\.netrc|\.pypirc|\.git-credentials|id_(?:rsa|ecdsa|ed25519))$/,
];

/** Even where no ignore file hides it, a hit would show the model a secret that it did not ask to read. */
export function holdsSecrets(name: string): boolean {
  return SECRETS.some((pattern) => pattern.test(name.toLowerCase()));
}

export const MAY_HOLD_SECRETS = "its name says that it holds secrets";

/** Such as `.env.py`. It is no more read than other secrets, but it could hold a call, so answers name it. */
export function isSecretSource(name: string): boolean {
  return holdsSecrets(name) && DIALECTS.some((dialect) => dialect.extensions.includes(posix.extname(name)));
}

/** Whether the graph reads a file of this name, or else says that it did not. */
export function isListed(name: string): boolean {
  return !isAsset(name) && (!holdsSecrets(name) || isSecretSource(name));
}
