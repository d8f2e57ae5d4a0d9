"""A small fictional team whose every figure can be worked out by hand."""

from tests.support.histories import ADA, BORIS, CARMEN, DEPENDABOT, numbered

ADA_EMAIL = "ada@fictional-works.com"
SHOP_URL = "https://github.com/acme/shop"


def shop(bylines):
    """Ada: 4 commits, 2 features, 1 fix. Boris: 2 commits, one of which fixes Ada's basket. Carmen is new in April."""
    history = bylines.history("shop")
    history.git("config", "remote.origin.url", f"{SHOP_URL}.git")
    basket = "import redis\n" + numbered(20, "basket")
    history.commit_all([
        ("feat: add a shopping basket", {"shop/basket/core.py": basket, "tests/test_basket.py": numbered(5)},
         ADA, "2026-01-10", None, None),
        ("fix: stop negative quantities", {"shop/basket/core.py": basket.replace("basket_3 =", "quantity =")},
         BORIS, "2026-01-20", None, None),
        ("feat: print receipts", {"shop/receipts/print.go": numbered(10, "receipt")}, ADA, "2026-03-02", None, None),
        ("docs: explain deployment", {"docs/deploy.md": numbered(4, "step")}, ADA, "2026-03-25", None, None),
        (f"fix: round tax half up\n\nCo-authored-by: {BORIS}\nCo-authored-by: Claude <noreply@anthropic.com>",
         {"shop/tax/rates.py": numbered(6, "rate")}, ADA, "2026-04-08", None, None),
        ("feat: sell gift cards", {"shop/gifts/cards.py": numbered(8, "card")}, CARMEN, "2026-04-15", None, None),
        ("refactor: split the router", {"shop/web/router.py": numbered(7, "route")}, BORIS, "2026-04-20", None, None),
        ("build: bump redis", {"poetry.lock": numbered(30)}, DEPENDABOT, "2026-04-21", None, None),
    ])  # fmt: skip
    bylines.add(history, "acme/shop")
    return history
