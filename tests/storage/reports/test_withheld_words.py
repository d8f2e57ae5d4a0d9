"""No search finds a commit only through a withheld name, before the indexes are screened or after."""

import pytest

from jobs.people import decide, identities_at, undo
from jobs.sync import words
from jobs.sync.derived import update_derived
from profiles.people.decisions import OPERATOR, Action
from profiles.skills.vocabulary import load_vocabulary
from storage.messages import screening
from storage.reports.messages import read_message
from storage.reports.topics import search_topic
from tests.support.searches import changes_in, found, viewing

ADDRESS = "bill@fictional-works.com"
CORA = f"Cora Stand <{ADDRESS}>"
PADDING = "x" * 190


@pytest.fixture
def history(bylines):
    history = bylines.history()
    history.commit("Begin", by=CORA)
    history.commit(f"Tune the cache\n\n{PADDING} Cora\nStand found it, said @bill.")
    history.commit("Move a notebook", {"sandbox/cora_stand/cache.py": "a\n"})
    history.commit("Fix the stand for billing\n\n感谢CoraStand的帮助")
    bylines.add(history)
    return history


def hide(bylines):
    bylines.call("people", "hide", ADDRESS)


def check_hidden(bylines):
    assert found(bylines, "Cora") == found(bylines, "corastand") == []
    assert found(bylines, "stand") == found(bylines, "bill") == ["Fix the stand for billing"]
    assert found(bylines, "cache") == ["Tune the cache", "Move a notebook"]
    with viewing(bylines) as view:
        vocabulary = load_vocabulary("")
        assert [len(search_topic(view, topic, vocabulary).matches) for topic in ("cora", "stand")] == [0, 1]
        shown = [(change, read_message(view, change.id)) for change in changes_in(view)]
        assert "cora" not in str(shown).lower() and f"{PADDING} someone" in shown[1][0].excerpt


def test_a_name_is_taken_out_of_the_indexes_and_put_back(bylines, history, monkeypatch):
    hide(bylines)
    with monkeypatch.context() as patch:
        patch.setattr(screening, "outdated_words", lambda *_: pytest.fail("A search read commits for the name."))
        check_hidden(bylines)
        history.commit("Thank Cora Stand")
        bylines.sync()
        assert found(bylines, "cora") == []
    undo(bylines.installation, 1)
    assert len(found(bylines, "Cora Stand")) == 4


def test_it_is_withheld_before_the_indexes_are_screened(bylines, history, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("jobs.sync.derived.update_words", lambda _: None)
        hide(bylines)
        check_hidden(bylines)
        patch.setattr(screening, "_MOST_CHECKED", 0)
        assert found(bylines, "cora") == []
    update_derived(bylines.installation)
    monkeypatch.setattr("jobs.sync.derived.update_words", lambda _: None)
    history.commit("Thank Cora Stand")
    bylines.sync()
    check_hidden(bylines)


def test_a_screening_that_was_cut_short_is_undone_with_the_decision(bylines, history, monkeypatch):
    def crash(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(words, "clear_unscreened", crash)
        with pytest.raises(KeyboardInterrupt):
            decide(bylines.installation, Action.HIDE, identities_at(bylines.installation, ADDRESS)[0], OPERATOR)
    undo(bylines.installation, 1)
    assert len(found(bylines, "cora")) == 3


def test_a_name_without_spaces_and_a_former_name_are_withheld_too(bylines):
    history = bylines.history()
    history.commit("Begin", by="王小明 <wxm@fictional-works.com>")
    history.commit("Go on", by=CORA)
    history.commit("Retry\n\n感谢王小明的帮助, and Cora Stand's.")
    bylines.add(history)
    bylines.call("people", "hide", "wxm@fictional-works.com")
    bylines.call("people", "rename", ADDRESS, "Cory Vale")
    assert (found(bylines, "小明"), found(bylines, "stand"), found(bylines, "vale")) == ([], [], ["Retry"])
    with viewing(bylines) as view:
        assert changes_in(view)[2].excerpt == "感谢someone的帮助, and Cory Vale's."
