"""What a path says about a file: its language and its role in the repository."""

import re
from enum import StrEnum
from functools import lru_cache

from identify.extensions import EXTENSIONS, NAMES

from profiles.text import one_line


class FileRole(StrEnum):
    CODE = "code"
    TEST = "test"
    DOCS = "docs"
    CI = "ci"
    BUILD = "build"
    CONFIG = "config"
    OTHER = "other"


def _by_tag(names: str, **other_tags: str) -> dict[str, str]:
    """Returns the display names by identify's tag, which is mostly the name in lower case."""
    return {**other_tags, **{name.lower(): name for name in names.split()}}


# Where a file has several tags the earliest here wins, so C precedes C++ for headers.
_PROGRAMMING = _by_tag(
    """Cython CUDA C C++ C# F# Objective-C Python JavaScript Go Rust Java Kotlin Scala Groovy Clojure
    Swift Dart Ruby PHP Perl Lua R Julia Haskell OCaml Elixir Erlang Elm Gleam Zig Nim Crystal Scheme Fortran Solidity
    Vue Svelte Astro Shell PowerShell SQL Terraform Nix Puppet Verilog VHDL Metal PureScript Idris Lean""",
    ts="TypeScript",
    tsx="TypeScript",
    jsx="JavaScript",
    pyi="Python",
    jupyter="Jupyter Notebook",
    asm="Assembly",
    batch="Batchfile",
    coffee="CoffeeScript",
    vb="Visual Basic",
    vim="Vim Script",
    **{"system-verilog": "SystemVerilog"},
)
_PROSE = _by_tag("Markdown MDX AsciiDoc TeX", rst="reStructuredText")
_MARKUP = _by_tag(
    "HTML CSS SCSS Sass Less Jinja Handlebars Twig Liquid EJS Pug GraphQL Thrift", proto="Protocol Buffers"
)
_BUILDING = _by_tag("Dockerfile Makefile CMake Meson", bazel="Starlark")
_SETTINGS = _by_tag("YAML TOML JSON Jsonnet HCL INI XML", json5="JSON")
_LANGUAGES = _PROGRAMMING | _BUILDING | _PROSE | _MARKUP | _SETTINGS

# Extensions that identify lacks, or gives a tag with no name above.
_MORE_PROGRAMMING = {
    extension: language
    for language, extensions in {
        "TypeScript": "mts cts",
        "Fortran": "f f77 f90 f95 f03 f08",
        "Haskell": "hs lhs",
        "Assembly": "s",
        "Lisp": "lisp el",
        "Ruby": "rake erb",
        "GLSL": "glsl vert frag",
        "HLSL": "hlsl",
        "WGSL": "wgsl",
        "GDScript": "gd",
        "Mojo": "mojo",
        "Objective-C++": "mm",
        "Tcl": "tcl",
        "Racket": "rkt",
        "Shell": "ksh",
    }.items()
    for extension in extensions.split()
}
PROGRAMMING_NAMES = frozenset([*_PROGRAMMING.values(), *_MORE_PROGRAMMING.values()])
_ALIASES = {
    "golang": "Go",
    "csharp": "C#",
    "fsharp": "F#",
    "objc": "Objective-C",
    "protocol-buffer": "Protocol Buffers",
}

_CI = re.compile(
    r"(?:^|/)(?:\.github/(?:workflows|actions|scripts)/|\.?ci/|\.(?:circleci|buildkite|gitlab/ci|azure-pipelines|kokoro)/"
    r"|jenkinsfile|\.?(?:travis|gitlab-ci|appveyor|azure-pipelines|cirrus|drone|codecov|cloudbuild|bitbucket-pipelines)"
    r"[^/]*\.ya?ml$)"
)
_BUILD_NAME = re.compile(
    r"(?:(?>[\w.-]*?(?:requirements|constraints))[\w.-]*\.(?:txt|in)"
    r"|setup\.(?:py|cfg)|pyproject\.toml|pipfile|manifest\.in"
    r"|(?:tox|conda|environment)\.(?:ini|ya?ml)|noxfile\.py|package(?:-lock)?\.json|pnpm-[\w-]+\.yaml|go\.(?:mod|sum|work)"
    r"|cargo\.toml|gemfile|podfile|rakefile|justfile|pom\.xml|composer\.json|pubspec\.yaml|package\.swift|mix\.exs"
    r"|gradlew|gradle[\w-]*\.properties|libs\.versions\.toml|configure(?:\.ac)?|kbuild|conanfile\.\w+|vcpkg\.json"
    r"|\.?goreleaser\.ya?ml|\.dockerignore|(?:webpack|rollup|vite|babel)\.[\w.]*config\.\w+"
    r"|.*\.(?:lock|lockb|gradle|gradle\.kts|sbt|csproj|fsproj|vcxproj|sln|pbxproj|gemspec|podspec|cabal|dockerfile))"
)
_TEST_FOLDER = re.compile(
    r"(?:^|/)(?:(?:\w+[_-])?tests?|__(?:tests|mocks|snapshots)__|specs?|e2e|test[_-]?(?:data|suite|utils|assets)"
    r"|selftests|unittests?|cypress|androidtest|[\w.]+\.tests)/"
)
_TEST_NAME = re.compile(r"^(?:tests?[_.-]|conftest\.)|[_.-](?:tests?|spec|unittest)\.|[a-z0-9](?:Tests?|Spec|IT)\.\w+$")
_DOCS_FOLDER = re.compile(r"(?:^|/)(?:(?:\w+-)?docs?|documentation|man|changelog\.d|\.changeset|newsfragments)/")
_CHANGELOG = re.compile(
    r"(?:^|/)(?:(?:change-?log|changes|history|news|release[-_]notes)(?:\.(?:md|mdx|rst|txt|adoc))?$"
    r"|(?:changelog\.d|changelogs|\.changeset|newsfragments|releasenotes)/)"
)
_DOCS_NAME = re.compile(
    r"(?:readme|changelog|changes|history|news|authors|contributors|contributing|maintainers|licen[sc]e|copying|notice)"
    r"(?:[_-]\w+)?(?:\.txt)?|mkdocs\.ya?ml|\.readthedocs\.ya?ml|citation\.cff"
)


@lru_cache(maxsize=32768)
def language_of(path: str) -> str | None:
    """Returns the display name of a file's language. Plain text, data, binary and unknown files have none."""
    name = path.rpartition("/")[2]
    _, dot, extension = name.lower().rpartition(".")
    if not dot:
        extension = ""
    if extension in _MORE_PROGRAMMING:
        return _MORE_PROGRAMMING[extension]
    # The stem comes last: `Dockerfile.gpu` is a Dockerfile, but `BUILD.md` is Markdown.
    tags = NAMES.get(name) or EXTENSIONS.get(extension) or NAMES.get(name.partition(".")[0]) or set()
    if extension == "lock" or tags & {"binary", "image"}:
        return None
    return _language_of_tags(frozenset(tags))


@lru_cache(maxsize=1024)
def _language_of_tags(tags: frozenset[str]) -> str | None:
    return next((language for tag, language in _LANGUAGES.items() if tag in tags), None)


def language_named(name: str) -> str:
    """Returns the display name for one of Linguist's names or aliases, which have hyphens for spaces."""
    spelt = name.lower().replace("_", "-")
    known = {each.lower().replace(" ", "-"): each for each in (*_LANGUAGES.values(), *PROGRAMMING_NAMES)}
    language = known.get(spelt) or _LANGUAGES.get(spelt) or _ALIASES.get(spelt) or language_of(f"file.{spelt}")
    return language or one_line(name.replace("-", " "), 40)


def is_programming(language: str) -> bool:
    """Says whether it is a programming language, and not one for prose, markup, builds or settings."""
    return language in PROGRAMMING_NAMES


@lru_cache(maxsize=32768)
def role_of(path: str) -> FileRole:
    """Returns what the file is for, going by its path alone."""
    lowered = path.lower()
    name = lowered.rpartition("/")[2]
    language = language_of(path)
    if _CI.search(lowered):
        return FileRole.CI
    if language in _BUILDING.values() or _BUILD_NAME.fullmatch(name) or lowered.startswith("requirements/"):
        return FileRole.BUILD
    if language in _PROSE.values() or _DOCS_NAME.fullmatch(name):
        return FileRole.DOCS
    # Deep in a source tree, code in a folder named `docs` is a feature that deals with documents.
    docs_folder = _DOCS_FOLDER.search(lowered)
    if docs_folder and (docs_folder.start() == 0 or language not in PROGRAMMING_NAMES):
        return FileRole.DOCS
    if _TEST_FOLDER.search(lowered) or _TEST_NAME.search(path.rpartition("/")[2]):
        return FileRole.TEST
    if language in PROGRAMMING_NAMES or language in _MARKUP.values():
        return FileRole.CODE
    if language or name.startswith((".", "kconfig", "codeowners")) or name.endswith((".conf", ".cfg", ".properties")):
        return FileRole.CONFIG
    return FileRole.OTHER


def is_changelog(path: str) -> bool:
    """Says whether it is the project's changelog, or a fragment from which that is made."""
    return _CHANGELOG.search(path.lower()) is not None
