import pytest

from profiles.narrative.themes import by_theme
from profiles.work.units import Kind
from tests.support.work_items import item


def outline(items, limit=5):
    return [(theme.name, [each.title for each in theme.items]) for theme in by_theme(items, limit)]


def test_recurring_nouns_name_themes_in_the_authors_spelling():
    items = [
        item("Fix rounding of a gift card", weight=2),
        item("Add gift cards", weight=9),
        item("Add WebAuthn to the login"),
        item("fix webauthn on tablets", weight=3),
        item("Describe the release", weight=1),
    ]
    assert outline(items) == [
        ("Gift cards", ["Add gift cards", "Fix rounding of a gift card"]),
        ("WebAuthn", ["Add WebAuthn to the login", "fix webauthn on tablets"]),
        ("Other work", ["Describe the release"]),
    ]


def test_verbs_adjectives_and_the_projects_name_are_no_themes():
    items = [item("Add optional default colours to lumen"), item("Add optional default fonts to lumen", Kind.FIX)]
    assert [name for name, _ in outline(items)] == ["New features", "Fixes"]


def test_without_a_shared_noun_work_goes_by_folder_or_by_repository():
    titles = ("Add coupons", "Add refunds")
    assert [name for name, _ in outline([item(title, area="src/billing") for title in titles])] == ["Billing"]
    spread = [*(item(title, repo="lumen/shop") for title in titles), item("Add maps")]
    assert [name for name, _ in outline(spread)] == ["lumen/shop", "Other work"]


def test_the_limit_holds_and_nothing_is_lost():
    items = [item(f"Add part{n} to Widget{n % 9}") for n in range(90)]
    for limit in (1, 2, 6):
        themes = by_theme(items, limit)
        assert len(themes) == limit
        assert sorted(each.sha for theme in themes for each in theme.items) == sorted(each.sha for each in items)


@pytest.mark.parametrize(
    ("titles", "topic"),
    [
        (("Add retries to launcher", "Fix launcher on tablets"), "the launcher"),
        (("Add disk offload", "Fix offloading of tiles"), "offloading"),
        (("Add maps to kubernetes", "Fix fonts on kubernetes"), "Kubernetes"),
    ],
)
def test_a_topic_can_follow_worked_on(titles, topic):
    assert by_theme([item(title) for title in titles], 3)[0].topic == topic


def test_a_word_of_any_software_gives_way_to_the_subject():
    titles = ("Add tax to responses", "Sign responses", "Compress responses", "Add invoices", "Print invoices")
    assert outline([item(title) for title in titles])[0][0] == "Invoices"


def test_a_folder_does_not_repeat_a_topics_heading():
    titles = ("Add coupons to the website", "Fix the website on tablets", "Add maps", "Add fonts")
    assert [name for name, _ in outline([item(title, area="website") for title in titles])] == ["Website", "Other work"]
