import pytest

from bot.tools.scope import ScopeArguments, narrowed
from bot.tools.toolbox import Toolbox
from profiles.errors import BylinesError
from storage.reports.totals import by_person
from tests.support.installations import TODAY, viewer_with


def test_tags_narrow_a_tool_together_with_its_other_arguments(bylines):
    for name in ("app", "web"):
        history = bylines.history(name)
        history.git("tag", "v1.0.0", history.commit(f"Begin {name}", {"name.py": name}, on="2026-01-05"))
        history.commit(f"Add {name} baskets", {"baskets.py": name}, on="2026-02-05")
        history.commit(f"Add {name} vouchers", {"vouchers.py": name}, on="2026-03-05")
        bylines.add(history, f"acme/{name}")
    with Toolbox(bylines.installation).reading(viewer_with(), TODAY) as reading:

        def commits(**arguments):
            view = narrowed(reading, ScopeArguments(**arguments)).view
            return sum(tally.commits for tally in by_person(view).values())

        assert commits(repos="app", after_tag="1.0") == 2
        assert commits(repos="app", up_to_tag="v1.0.0") == 1
        assert commits(exclude={"repos": "web"}, after_tag="v1.0.0", since="2026-03-01") == 1
        assert commits(repos="app", after_tag="v1.0.0", paths="baskets.py") == 1
        with pytest.raises(BylinesError, match="acme/app, acme/web"):
            commits(after_tag="v1.0.0")
