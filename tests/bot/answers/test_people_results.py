import json
from dataclasses import replace

import pytest

from bot.answers.frame import frame_of
from bot.answers.kinds import KINDS
from bot.answers.people.counted import show_counted
from bot.answers.people.history import show_history
from bot.answers.people.network import show_network
from bot.answers.people.profile import show_profile
from bot.answers.people.quality import show_quality
from bot.answers.people.skills import show_skills
from bot.render.markdown import to_markdown
from bot.tools.people.counted import read_counted_result
from bot.tools.people.history import read_history_result
from bot.tools.people.network import read_network_result
from bot.tools.people.profile import read_profile_report, read_profile_result
from bot.tools.people.quality import read_quality_result
from bot.tools.people.skills import read_skills_result
from bot.tools.toolbox import Toolbox
from jobs.imports import import_page
from jobs.people import decide, person_identities
from jobs.sync.derived import update_derived
from profiles.people.decisions import Action
from tests.bot.answers.test_imported import PAGE
from tests.support.histories import ADA, BORIS, CARMEN, numbered
from tests.support.installations import TODAY, viewer_with
from tests.support.teams import ADA_EMAIL, shop


def hide(bylines, name):
    [person] = bylines.ask(f"who is {name}").question.people
    decide(bylines.installation, Action.HIDE, person_identities(bylines.installation, person), "terminal")


def told(bylines, text):
    answer = bylines.ask(text)
    return (to_markdown(answer.reply) + json.dumps(answer.report)).lower()


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("who does Ada work with", "boris"),
        ("have Ada and Boris worked together", "have worked together"),
        ("why are Ada's commits missing", "only in `someone"),
    ],
)
def test_a_file_or_folder_that_spells_an_opted_out_name_is_not_shown(bylines, text, kept):
    history = bylines.history()
    for day, by in enumerate((CARMEN, ADA, BORIS, ADA), 1):
        history.commit("Tune the till", {"carmen-villalobos/till.py": numbered(day)}, by=by, on=f"2026-03-0{day}")
    bylines.add(history, folders=["carmen-villalobos"])
    assert "carmen-villalobos" in told(bylines, text)

    hide(bylines, "Carmen")
    assert kept in told(bylines, text) and "carmen" not in told(bylines, text)


def test_a_summary_does_not_credit_somebody_with_a_folder_that_spells_an_opted_out_name(bylines):
    history = bylines.history()
    history.commit("Add the till", by=CARMEN)
    history.commit_all(
        [
            (f"Tune bell {n}", {f"carmen-villalobos/bell{n}.py": numbered(9)}, ADA, "2026-03-11", None, None)
            for n in range(12)
        ]
    )
    bylines.add(history)
    assert "main work was on `carmen-villalobos/`" in told(bylines, "who is Ada")

    hide(bylines, "Carmen")
    assert "carmen" not in told(bylines, "who is Ada")


def test_a_saved_page_does_not_name_somebody_who_opted_out(bylines, tmp_path):
    history = bylines.history()
    history.commit("Add the till", by=CARMEN)
    bylines.add(history)
    page = PAGE.replace("the checkout", "the checkout with Carmen Villalobos")
    (tmp_path / "page.txt").write_text(page.replace("the basket", "the basket for Carmen Villalobos"), encoding="utf-8")
    import_page(bylines.installation, tmp_path / "page.txt")
    update_derived(bylines.installation)

    hide(bylines, "Carmen")
    text = told(bylines, "who is Greta Holm")
    assert "checkout with someone" in text and "basket for someone" in text and "carmen" not in text


READERS = {
    "who is Ada": (read_profile_result, show_profile),
    "history of Ada": (read_history_result, show_history),
    "what did Ada do in March 2026": (read_history_result, show_history),
    "what did Ada fix": (read_history_result, show_history),
    "what is Ada good at": (read_skills_result, show_skills),
    "does Ada know redis": (read_skills_result, show_skills),
    "who does Ada work with": (read_network_result, show_network),
    "have Ada and Boris worked together": (read_network_result, show_network),
    "does Ada write tests": (read_quality_result, show_quality),
    "does Ada write tests in 2019": (read_quality_result, show_quality),
    "why are Ada's commits missing": (read_counted_result, show_counted),
}


def results(bylines, text, *, whole=True, **viewer):
    """The answer's own result, the profile's JSON and the frame, with the database closed."""
    question = bylines.ask(text).question
    with Toolbox(bylines.installation).reading(viewer_with(**viewer), TODAY) as everything:
        searching = KINDS[question.intent].searches
        reading = replace(everything.about(question.scope, searching=searching), whole=whole)
        own, profile = READERS[text][0](reading), read_profile_report(reading)
        return own, profile.model_dump(mode="json"), frame_of(question, reading)


def test_an_answers_own_fields_agree_with_the_profile_that_they_are_merged_with(bylines):
    shop(bylines)
    for text in READERS:
        result, profile, _ = results(bylines, text)
        own = result.model_dump(mode="json")
        assert profile | own == own | profile, text


def test_each_answer_has_its_own_figures(bylines):
    history = shop(bylines)

    def own(text, **viewer):
        return results(bylines, text, **viewer)[0].model_dump(mode="json")

    assert [each["month"] for each in own("history of Ada")["timeline"]] == ["2026-04", "2026-03", "2026-01"]
    [fix] = own("what did Ada fix")["work_items"]
    assert history.git("log", "-1", "--format=%an %as", fix["sha"]) == "Ada Lindgren 2026-04-08"
    assert own("does Ada know redis")["topic_evidence"]["commits"] == 1
    assert own("have Ada and Boris worked together")["together"]["repos"] == ["acme/shop"]
    assert own("does Ada write tests")["ai_usage"]["of"] == 4
    assert not any(value for name, value in own("does Ada write tests", private=False).items() if name != "name")

    counted, [ada] = "why are Ada's commits missing", bylines.ask("who is Ada").question.people
    assert (own(counted)["commits_in_git"], own(counted)["addresses"]) == (4, None)
    assert own(counted, person=ada)["addresses"] == {ADA_EMAIL: 4}
    assert own(counted, person=ada, private=False)["addresses"] is None


def test_a_screen_leaves_the_dear_fields_unread_but_the_report_never_does(bylines):
    shop(bylines)
    screen, report, _ = results(bylines, "who is Ada", whole=False)
    assert (screen.months, screen.network, screen.sections) == (None, None, None)
    assert report == bylines.report("who is Ada") and len(report["months"]) == 3
