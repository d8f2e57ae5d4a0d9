import pytest

from profiles.history.files import FileRole, is_programming, language_of, role_of


@pytest.mark.parametrize(
    ("path", "language"),
    [
        ("src/app.py", "Python"),
        ("web/App.tsx", "TypeScript"),
        ("docs/index.rst", "reStructuredText"),
        ("include/list.h", "C"),
        ("src/list.cc", "C++"),
        ("analysis.R", "R"),
        ("schema.sql", "SQL"),
        ("demo.ipynb", "Jupyter Notebook"),
        ("CMakeLists.txt", "CMake"),
        ("Dockerfile.gpu", "Dockerfile"),
        ("BUILD.md", "Markdown"),
        ("notes.txt", None),
        ("logo.svg", None),
        ("rows.csv", None),
        ("Cargo.lock", None),
        ("py", None),
        ("", None),
    ],
)
def test_a_path_gives_its_language(path, language):
    assert language_of(path) == language


def test_markup_and_settings_are_not_programming():
    assert [name for name in ("Go", "YAML", "Markdown", "Shell", "CSS") if is_programming(name)] == ["Go", "Shell"]


@pytest.mark.parametrize(
    ("role", "paths"),
    [
        (FileRole.CODE, "src/contest.py latest/a.go src/Latest.java app/docs/editor.ts history.py site.css"),
        (FileRole.TEST, "tests/data.json pkg/a_test.go a.spec.ts src/ParserTest.java conftest.py unit_tests/a.py"),
        (FileRole.DOCS, "README docs/conf.py pkg/docs/a.png tests/README.md LICENSE.txt"),
        (FileRole.CI, ".github/workflows/test.yml .gitlab-ci.yml Jenkinsfile"),
        (FileRole.BUILD, "setup.py web/package.json go.sum requirements/dev.txt Makefile yarn.lock"),
        (FileRole.CONFIG, "configs/base.yml .gitignore"),
        (FileRole.OTHER, "logo.png notes.txt"),
    ],
)
def test_a_path_gives_its_role(role, paths):
    assert {path: role_of(path) for path in paths.split()} == dict.fromkeys(paths.split(), role)
