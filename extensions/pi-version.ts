/** 1.1.0 is the first Pi that tells a cancelled run from a finished one. */
export const OLDEST_PI = "1.1.0";

/** The line for someone whose Pi is too old. Undefined for a Pi that will do. */
export function upgradeNotice(version: string): string | undefined {
  const isTooOld = version.localeCompare(OLDEST_PI, "en", { numeric: true }) < 0;
  return isTooOld
    ? `Run \`pi update\` to use pi-cgc: it needs Pi ${OLDEST_PI} or later, and this is ${version}.`
    : undefined;
}
