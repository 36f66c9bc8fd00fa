/** The cookies of one run. There is one host, and browsers count it as secure, so only path and expiry matter. */

interface Cookie {
  name: string;
  value: string;
  path: string;
}

export class CookieJar {
  #cookies: Cookie[] = [];

  /** Takes in one `Set-Cookie` header. Returns the cookie, unless the header removes it or holds none. */
  store(header: string, requestPath: string): Cookie | undefined {
    const [first, ...rest] = pairsOf(header);
    if (!first?.[0] || !/^[^;]*=/.test(header)) return undefined;
    const attributes = new Map(rest.map(([name, value]) => [name.toLowerCase(), value]));
    const declaredPath = attributes.get("path");
    const path = declaredPath?.startsWith("/") ? declaredPath : folderOf(withoutQuery(requestPath));
    const cookie = { name: first[0], value: first[1], path };
    this.#cookies = this.#cookies.filter((old) => old.name !== cookie.name || old.path !== cookie.path);
    if (hasExpired(attributes)) return undefined;
    this.#cookies.push(cookie);
    return cookie;
  }

  /** The `Cookie` header of a request, or "". A cookie that the request declares wins over one of that name. */
  headerFor(requestPath: string, declared = ""): string {
    const declaredNames = pairsOf(declared).map(([name]) => name);
    const kept = this.#cookies
      .filter(({ name, path }) => !declaredNames.includes(name) && covers(path, withoutQuery(requestPath)))
      .sort((a, b) => b.path.length - a.path.length)
      .map(({ name, value }) => `${name}=${value}`);
    return [declared, ...kept].filter(Boolean).join("; ");
  }
}

function pairsOf(header: string): [name: string, value: string][] {
  return header.split(";").map((part) => {
    const [name = "", ...value] = part.split("=");
    return [name.trim(), value.join("=").trim()];
  });
}

function hasExpired(attributes: Map<string, string>): boolean {
  const maxAge = Number.parseInt(attributes.get("max-age") ?? "", 10);
  return Number.isNaN(maxAge) ? Date.parse(attributes.get("expires") ?? "") <= Date.now() : maxAge <= 0;
}

const withoutQuery = (path: string): string => path.replace(/\?.*/, "");
const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/")) || "/";

function covers(cookiePath: string, path: string): boolean {
  return path === cookiePath || path.startsWith(cookiePath.endsWith("/") ? cookiePath : `${cookiePath}/`);
}
