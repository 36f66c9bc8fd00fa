/** Chooses among things of one name, such as the routes of several applications in one repository. */

/** The items whose paths start with the most of `path`, which may name a file or a folder. */
export function nearest<T>(items: readonly T[], path: string, pathOf: (item: T) => string): T[] {
  const folders = path.split("/");
  const shared = items.map((item) => {
    const differing = pathOf(item)
      .split("/")
      .findIndex((folder, at) => folder !== folders[at]);
    return differing < 0 ? folders.length : differing;
  });
  const most = shared.reduce((a, b) => Math.max(a, b), 0);
  return items.filter((_, at) => shared[at] === most);
}
