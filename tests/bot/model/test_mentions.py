"""Which words of a model's sentence are taken for people."""

import pytest

from bot.model.mentions import MentionFinder
from bot.questions.directory import Directory, KnownPerson

NAMES = ("An Tran", "The Nguyen", "Rain", "Ada Lindgren")


@pytest.mark.parametrize(
    ("sentence", "named"),
    [
        ("An improved dialog (1f191076)", []),
        ("The pinned test was waiting.", []),
        ("Reorganized published types (8967fe2c).", []),
        ("Registering nested routes (54a6b8bc).", []),
        ("Mid-August: Ada enabled it.", ["Ada"]),
        ("Ask Ada Lindgren (dfd01aa1) or Rain (47a2a28c).", ["Ada Lindgren", "Rain"]),
        ("Rain gauges are read hourly (47a2a28c).", []),
        ("An Tran improved the dialog.", ["An Tran"]),
        ("Jared published the types.", ["Jared"]),
    ],
)
def test_only_words_that_stand_for_people_are_mentions(sentence, named):
    directory = Directory([KnownPerson(number, name) for number, name in enumerate(NAMES, 1)], [])
    mentions = MentionFinder(directory, " ".join(NAMES), "")(sentence)
    assert [sentence[mention.start : mention.end] for mention in mentions] == named
