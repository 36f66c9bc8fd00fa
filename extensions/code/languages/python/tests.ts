/** pytest, and the two runners of Django. */
import type { Folder, TestConventions } from "../language.ts";

const CONFTEST = /(?:^|\/)conftest\.py$/;

function usesPytest(folder: Folder): boolean {
  if (folder.has("pytest.ini") || folder.has("conftest.py")) return true;
  return ["pyproject.toml", "setup.cfg"].some((name) => folder.read(name).includes("pytest"));
}

function command(files: string[], folder: Folder): string[] {
  if (!usesPytest(folder)) {
    const modules = files.map((file) => file.replace(/\.py$/, "").replaceAll("/", "."));
    if (folder.has("runtests.py")) return ["python", "runtests.py", ...modules];
    if (folder.has("manage.py")) return ["python", "manage.py", "test", ...modules];
  }
  return ["python", "-m", "pytest", ...files];
}

export const tests: TestConventions = {
  sources: /\.py[iw]?$/,
  support: CONFTEST,
  folderModules: ["__init__"],
  loadedBy: (path) => (CONFTEST.test(path) ? "tree" : undefined),
  runner: {
    takes: /\.py$/,
    markers: ["runtests.py", "manage.py", "pytest.ini", "pyproject.toml", "setup.cfg", "setup.py"],
    command,
  },
};
