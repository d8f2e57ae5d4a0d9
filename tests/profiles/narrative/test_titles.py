import pytest

from profiles.narrative.titles import clean_title


@pytest.mark.parametrize(
    ("subject", "title"),
    [
        ("[api, db] fix(pool): Stop the leak. (#12)", "Stop the leak"),
        ("SHOP-142: feat: add coupons", "add coupons"),
        ("SHOP-142 Add coupons", "Add coupons"),
        ("Add coupons (SHOP-142) [skip ci]", "Add coupons"),
        ("Sort the keys (fixes #31, #32) (#40)", "Sort the keys"),
        ("Sort the keys.  This fixes #31", "Sort the keys"),
        ("Fix #31: sort the keys", "sort the keys"),
        ("fixup! ✨ Add coupons", "Add coupons"),
        ("Feat/gift cards", "gift cards"),
        ("feat/gift-cards", "gift cards"),
        ("Fix-empty-cart (#4)", "Fix empty cart"),
        ("get_user", "get_user"),
        ("pre-commit", "pre-commit"),
        ("Fix the leak introduced by #12", "Fix the leak introduced by #12"),
        ("UTF-8 names in archives", "UTF-8 names in archives"),
        ("Fix #31", "Fix #31"),
        ("wip", "wip"),
        ("...", "..."),
    ],
)
def test_bookkeeping_goes_and_the_authors_words_stay(subject, title):
    assert clean_title(subject) == title


def test_a_subject_made_of_numbers_does_not_stall_the_sync():
    subject = f"Close {'#1111' * 55} at last"
    assert clean_title(subject) == subject
