import pytest

from profiles.people.suggestions import Suggestion, suggest
from tests.support.signatures import signature


def suggested(*texts):
    return suggest({key: [signature(text)] for key, text in enumerate(texts)})


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        ("Example Annabel <two@b.test>", "the same name"),
        ("Cy Model <one@a.test>", "the same address"),
        ("aexample <two@b.test>", "the same handle"),
        ("Anna Example <two@b.test>", "similar names"),
        ("Annabel Marie Example <two@b.test>", "similar names"),
        ("Annabel Exampel <two@b.test>", "similar names"),
    ],
)
def test_a_doubtful_pair_is_suggested_once_with_its_reason(other, reason):
    assert suggested("Annabel Example <one@a.test>", other) == [Suggestion(0, 1, reason)]


@pytest.mark.parametrize(
    "texts",
    [
        ("Ann Example <root@localhost>", "Ben Sample <root@localhost>"),
        ("Ann Example <ann@a.test>", "Abe Example <abe@a.test>"),
        ("Alex Example <alex@a.test>", "Alex Sample <alex@b.test>"),
        ("Person 17 <p17@a.test>", "Person 18 <p18@a.test>"),
        ("Release Bot <one@a.test>", "Ann Example <one@a.test>"),
        [f"alex <alex@{n}.test>" for n in range(20)],
    ],
)
def test_strangers_bots_and_crowds_are_not_suggested(texts):
    assert suggested(*texts) == []
