import { ANSWER, withTests } from "./project.ts";

const CODE = `def answer():\n    return ${ANSWER}\n`;
const SHOP = { "shop/__init__.py": "", "shop/code.py": CODE };
const install = (packages) =>
  `python3 -m venv --without-pip env && uv pip install -q --python env/bin/python ${packages}`;

const plain = (n) => `from shop.code import answer\n\ndef test_answer():\n    assert answer() != ${n}\n`;
const inCase = (module, base) => (n) =>
  `from ${module} import ${base}
from shop.code import answer

class AnswerTests(${base}):
    def test_answer(self):
        self.assertNotEqual(answer(), ${n})
`;
const DJANGO_CASE = inCase("django.test", "SimpleTestCase");

function site(folder) {
  const files = {
    ...SHOP,
    "settings.py": 'SECRET_KEY = "test"\n',
    "manage.py": `import os, sys
from django.core.management import execute_from_command_line
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "settings")
execute_from_command_line(sys.argv)
`,
  };
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [folder + path, text]));
}

export const DJANGO = {
  "pytest, configured above manage.py": withTests(
    ["backend/shop/test_plain.py", "backend/shop/tests.py"],
    (n) => (n === 1 ? plain(n) : DJANGO_CASE(n)),
    {
      files: {
        ...site("backend/"),
        "pyproject.toml": '[tool.pytest.ini_options]\nDJANGO_SETTINGS_MODULE = "settings"\npythonpath = ["backend"]\n',
      },
      commands: ["python -m pytest backend/shop/test_plain.py backend/shop/tests.py"],
      needs: ["uv"],
      setup: install("django pytest-django"),
    },
  ),
  "likewise in tox.ini, with the apps not on the path": withTests(["backend/tests/test_plain.py"], plain, {
    files: { ...site("backend/"), "tox.ini": "\uFEFF[pytest]\r\n; the site\r\nDJANGO_SETTINGS_MODULE = settings\r\n" },
    commands: ["(cd backend && python -m pytest tests/test_plain.py)"],
    needs: ["uv"],
    setup: install("django pytest-django"),
  }),
  "its own runner": withTests(["shop/tests.py", "shop/tests_api.py"], DJANGO_CASE, {
    files: { ...site(""), Makefile: "test:\n\t@python manage.py test --parallel --tag fast\n" },
    commands: ["python manage.py test shop.tests shop.tests_api --parallel"],
    needs: ["uv"],
    setup: install("django"),
  }),
};

const PYPROJECT = '[project]\nname = "shop"\nversion = "1"\nrequires-python = ">=3.10"\n';

export const PYTHON = {
  "uv, with pytest in an extra": withTests(["tests/test_a.py"], plain, {
    files: {
      ...SHOP,
      "pyproject.toml": `${PYPROJECT}[project.optional-dependencies]\ntest = [\n  "pytest",\n]\n[tool.uv]\n`,
    },
    commands: ["uv run --extra test python -m pytest tests/test_a.py"],
    needs: ["uv"],
  }),
  Poetry: withTests(["tests/test_a.py"], plain, {
    files: {
      ...SHOP,
      "pyproject.toml": `${PYPROJECT}[tool.poetry]\npackage-mode = false\n`,
      "poetry.lock": "",
    },
    commands: ["poetry run python -m pytest tests/test_a.py"],
    needs: ["uv"],
    setup: `${install("poetry")} && uv venv -q .venv && uv pip install -q --python .venv/bin/python pytest`,
  }),
  "a Makefile's variables and flags": withTests(
    ["checks/check_a.py"],
    (n) => `import os\nos.environ["ZONE"]\n${plain(n)}`,
    {
      files: {
        ...SHOP,
        "setup.cfg": "[tool:pytest]\npython_files =\n    check_*.py\ntestpaths = checks\n",
        Makefile: "FLAGS ?= -q -p no:cacheprovider\n\ntest: lint\n\tZONE=utc pytest $(FLAGS) -k smoke $(ARGS) checks\n",
      },
      commands: ["ZONE=utc python -m pytest checks/check_a.py -q -p no:cacheprovider"],
      needs: ["uv"],
      setup: install("pytest"),
    },
  ),
  unittest: withTests(["tests/test_a.py"], inCase("unittest", "TestCase"), {
    files: SHOP,
    commands: ["python -m unittest tests.test_a"],
    setup: "python3 -m venv --without-pip env",
  }),
};
