"""Choosing the few changes that stand for several people's work."""

from dataclasses import replace

from bot.answers.common.highlights import spread
from tests.support.work_items import item

LARGE = ["Enable secret key rotation", "Check trusted hosts", "Limit the size of forms", "Partition session cookies"]


def chosen(weight_of_boris):
    items = [replace(item(title, weight=9 - at), author="Ada") for at, title in enumerate(LARGE)]
    items.append(replace(item("Rename variables in the quickstart", weight=weight_of_boris), author="Boris"))
    return [each.author for each in spread(items, 3)]


def test_authors_take_turns():
    assert chosen(weight_of_boris=4) == ["Ada", "Boris", "Ada"]


def test_slight_work_does_not_push_out_the_main_work():
    assert chosen(weight_of_boris=0.5) == ["Ada", "Ada", "Ada"]
