/** The files beside the code that say what an application's routes are. */

const SETTINGS = /^application\.(properties|ya?ml)$/;
export const API_DOCUMENT = /^(?:(?:.*[-_.])?(?:api|openapi|swagger)(?:[-_.].*)?\.ya?ml)$/i;
export const RESOURCES = new RegExp(`${SETTINGS.source}|${API_DOCUMENT.source}`, "i");

/** Whether a file that is not a test's belongs to the module of the code at `path`, or to one around it. */
export function appliesTo(file: string, path: string): boolean {
  const [, moduleFolder = ""] = /^(.*?)(?<![^/])src\//.exec(file) ?? [];
  const isTestResource = /(^|\/)src\/test\//.test(file);
  return !isTestResource && path.startsWith(moduleFolder);
}
