import pytest

from profiles.errors import BylinesError
from profiles.skills.detect import detect_skills
from profiles.skills.vocabulary import built_in_definitions, load_vocabulary
from profiles.work.units import Kind

TEAM = """
[technology."Acme Ledger"]
aliases = ["ledgerd"]
imports = ["python:acme.ledger"]
files = ["services/ledger/"]
[field.k8s]
words = ["shipyard"]
[technology.Sentry]
ambiguous = ["sentry"]
"""


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("torch", "PyTorch"),
        ("k8s", "Kubernetes"),
        ("Quantisation", "Quantization"),
        (" NodeJS ", "Node.js"),
        ("react", "React"),
        ("web sockets", "WebSockets"),
        ("compiler", "Compilers"),
        ("python", None),
        ("", None),
    ],
)
def test_a_typed_topic_gives_the_one_name(typed, name):
    assert load_vocabulary().lookup(typed) == name


def test_every_built_in_name_and_alias_belongs_to_one_skill():
    vocabulary = load_vocabulary()
    for skill in built_in_definitions():
        names = [skill.name, *skill.lists["aliases"], *skill.lists["ambiguous"]]
        assert {vocabulary.lookup(name) for name in names} == {skill.name}


def test_a_team_adds_extends_and_silences_skills():
    team = load_vocabulary(TEAM)
    assert team.lookup("ledgerd") == "Acme Ledger"
    files = [("a.py", b"\n+from acme.ledger import post")]
    assert detect_skills(team, "Add a shipyard sentry", Kind.FEATURE, files) == {"Acme Ledger": 2, "Kubernetes": 1}
    assert detect_skills(team, "Post", Kind.FIX, [("services/ledger/a.go", b"")]) == {"Acme Ledger": 2}
    assert load_vocabulary().lookup("ledgerd") is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[technology", "not valid TOML"),
        ("[tools.X]", "'tools' is not a group"),
        ("[technology]\nX = 1", "must be a table"),
        ("[technology.Node.js]", "quote a name with dots"),
        ('[technology."!"]', "letter or digit"),
        ('[field.X]\naliases = "y"', "list of strings"),
        ('[field.X]\nwords = ["?"]', "a word or phrase"),
        ('[field.X]\nimports = ["torch"]', "ECOSYSTEM:NAME"),
        ('[field.X]\nfiles = ["src/**/a.py"]', "a file name"),
        ('[field.X]\nkinds = ["bug"]', "one of feature"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(BylinesError, match=f"BYLINES_SKILLS_FILE.*{cause}"):
        load_vocabulary(text)
