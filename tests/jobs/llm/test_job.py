import logging

import pytest
from sqlmodel import select

from bot.assistant import Assistant
from bot.doctor.finding import Verdict
from bot.doctor.model import check_language_model
from bot.questions.question import Intent, Question
from bot.render.markdown import to_markdown
from jobs.llm import backlog
from jobs.llm import job as summaries
from jobs.llm.job import check_llm, rewrite_summaries
from jobs.people import decide, person_identities
from jobs.sync.tracking import restrict_repo
from profiles.digests.coverage import Coverage
from profiles.digests.schedule import Schedule
from profiles.llm.summary import Use
from profiles.people.decisions import Action
from profiles.periods import month_period
from profiles.scope import Scope
from storage.digests.tables import Subscription
from storage.history.holds import hold_repo
from storage.history.repos import update_repo
from storage.llm.tables import LlmDigest, LlmProgressRow, LlmReply
from storage.people.holders import person_at
from tests.support.histories import BORIS, CARMEN, DEPENDABOT, numbered
from tests.support.installations import TODAY, viewer_with
from tests.support.model_fake import FakeModel, content_filter, failure, faithful, thinking

KEY = "fictional-model-key"
LABEL = "Written by a language model"
INVOICES, READINGS = "Add monthly invoices", "Add meter readings"


@pytest.fixture
def model(bylines):
    with FakeModel() as fake:
        bylines.configure(BYLINES_LLM_URL=fake.url, BYLINES_LLM_MODEL="small", BYLINES_LLM_KEY=KEY)
        yield fake


@pytest.fixture
def history(bylines):
    history = bylines.history()
    history.commit("Add monthly invoices", {"app/invoices.py": numbered(30, "invoice_line")}, on="2026-02-10")
    history.commit("Add tariff lookup", {"app/tariffs.py": numbered(5, "tariff_line")}, on="2026-03-10")
    history.commit("Add meter readings", by=BORIS, on="2026-04-10")
    history.commit("Bump the parser library", by=DEPENDABOT, on="2026-05-10")
    bylines.add(history)
    return history


def person(bylines, name):
    with bylines.installation.db.read() as session:
        return person_at(session, f"{name}@fictional-works.com")


def opt_out(bylines, name):
    decide(
        bylines.installation, Action.HIDE, person_identities(bylines.installation, person(bylines, name)), "terminal"
    )


def stored(bylines):
    with bylines.installation.db.read() as session:
        rows = (row for table in (LlmReply, LlmDigest, LlmProgressRow) for row in session.exec(select(table)))
        return str([row.values() for row in rows])


def summary(bylines, **asker):
    return bylines.report("who is Ada", **asker)["summary"]


def opinion(bylines, period=None, private=True):
    """The model's part of Ada's quality screen, for a member who is in no channel."""
    question = Question(Intent.QUALITY, Scope((person(bylines, "ada"),), period=period))
    answer = Assistant(bylines.installation).answer(question, viewer_with(channels=(), private=private), TODAY)
    text = to_markdown(answer.reply)
    return "".join(text.partition("A language model’s opinion")[1:])


def test_a_summary_is_rewritten_once_labelled_and_linked(bylines, model, history):
    with bylines.installation.db.write() as session:
        update_repo(session, bylines.repos()[0].id, url="https://github.com/acme/app")
    rewrite_summaries(bylines.installation)
    rewrite_summaries(bylines.installation)
    text = bylines.text("who is Ada")
    sha = history.git("rev-parse", "main~3")
    assert f"Worked out monthly invoices ([`{sha[:8]}`](https://github.com/acme/app/commit/{sha}))." in text
    assert "2026. Worked out monthly invoices" in bylines.report("who is Ada")["summary"]
    assert LABEL in text
    assert model.asked() == [READINGS, INVOICES]
    assert "fictional-works" not in model.received


def test_an_answer_never_calls_the_model_and_its_period_is_rewritten_next(bylines, model, history):
    assert LABEL not in bylines.text("who is Ada in March 2026")
    assert model.calls == []
    rewrite_summaries(bylines.installation)
    assert model.asked()[0] == "Add tariff lookup"
    assert ". Worked out tariff lookup" in bylines.report("who is Ada in March 2026")["summary"]


def test_new_work_shows_the_built_in_text_until_it_is_rewritten(bylines, model, history):
    rewrite_summaries(bylines.installation)
    history.commit("Add direct debit", {"app/debit.py": numbered(300, "debit")}, on="2026-06-10")
    bylines.sync()
    assert LABEL not in summary(bylines)
    rewrite_summaries(bylines.installation)
    assert "Worked out direct debit" in summary(bylines)
    assert model.asked()[2:] == ["Add direct debit"]
    assert stored(bylines).count("Worked out monthly invoices\\n") == 1


def test_a_rejection_is_remembered_until_the_model_changes(bylines, model, history):
    model.respond = lambda call: faithful(call).replace(".", ", cutting costs by 40%.")
    for _ in range(2):
        rewrite_summaries(bylines.installation)
        assert LABEL not in bylines.text("who is Ada")
    assert len(model.asked()) == 2
    assert "costs" not in stored(bylines)
    model.respond = faithful
    bylines.configure(BYLINES_LLM_MODEL="large")
    rewrite_summaries(bylines.installation)
    assert LABEL in bylines.text("who is Ada")


def test_the_model_gets_the_role_and_whole_messages_and_no_name(bylines, model, history):
    body = "Tariffs were read on each request.\n\nBoris Okonkwo saw it, and @carmen-r agreed.\n\nThey now last an hour."
    history.commit(f"Cache tariffs\n\n{body}", {"app/cache.py": numbered(50, "cached")}, on="2026-06-10")
    bylines.sync()
    rewrite_summaries(bylines.installation)
    material = model.calls[0].material
    assert material.startswith("For background only: this person started app")
    assert "Tariffs were read on each request. (name) saw it, and (name) agreed. They now last an hour." in material
    for name in ("Ada", "Lindgren", "Boris", "Okonkwo", "carmen"):
        assert name not in model.received


def test_the_model_is_told_of_the_commits_that_followed_a_change_up(bylines, model, history):
    files = {"app/invoices.py": numbered(34, "invoice_line")}
    history.commit("Follow-up: number the monthly invoices", files, on="2026-02-12")
    bylines.sync()
    rewrite_summaries(bylines.installation)
    assert "number the monthly invoices" in model.received


def test_a_reply_that_fails_the_checks_is_asked_for_once_more(bylines, model, history):
    model.respond = lambda call: faithful(call) if call.is_second_try else faithful(call).replace(".", " in 9 days.")
    rewrite_summaries(bylines.installation)
    assert "a figure" in model.calls[1].body["messages"][-1]["content"]
    assert LABEL in summary(bylines)
    assert "9 days" not in stored(bylines)


def test_there_is_no_second_try_once_the_repository_is_restricted(bylines, model, history):
    def respond(call):
        restrict_repo(bylines.installation, bylines.repos()[0], "C0VAULT")
        return "Nothing that passes."

    model.respond = respond
    rewrite_summaries(bylines.installation)
    assert len(model.calls) == 1


def test_a_prompt_that_a_content_filter_refuses_is_sent_once_and_holds_up_nobody(bylines, model, history, monkeypatch):
    monkeypatch.setattr(backlog, "PAUSE_SECONDS", 0)
    model.respond = lambda call: content_filter() if READINGS in call.titles else faithful(call)
    for _ in range(3):
        rewrite_summaries(bylines.installation)
        assert LABEL in summary(bylines)
        assert LABEL not in bylines.report("who is Boris")["summary"]
    assert model.asked() == [READINGS, INVOICES]


def test_a_held_repository_is_never_sent(bylines, model, history):
    with bylines.installation.db.write() as session:
        hold_repo(session, bylines.repos()[0].id, tell_admins=False)
    bylines.text("who is Ada")
    rewrite_summaries(bylines.installation)
    assert model.calls == []


def test_a_failure_ends_the_round_and_that_person_goes_last_in_the_next(bylines, model, history):
    model.respond = lambda call: failure(503)
    rewrite_summaries(bylines.installation)
    assert model.asked() == [READINGS]
    model.respond = faithful
    rewrite_summaries(bylines.installation)
    assert model.asked() == [READINGS, INVOICES, READINGS]
    assert LABEL in bylines.text("who is Boris")


def test_a_round_is_bounded_and_the_next_goes_on(bylines, model, history, monkeypatch):
    monkeypatch.setattr(summaries, "MAX_CALLS", 1)
    rewrite_summaries(bylines.installation)
    assert model.asked() == [READINGS]
    rewrite_summaries(bylines.installation)
    assert model.asked() == [READINGS, INVOICES]


def test_nothing_is_sent_or_kept_about_somebody_who_opted_out(bylines, model, history):
    history.commit("Port Boris Okonkwo's parser", {"app/p.py": "x = 1  # Boris Okonkwo\n"}, by=CARMEN)
    bylines.sync()
    bylines.configure(BYLINES_LLM_READS_DIFFS="true")
    rewrite_summaries(bylines.installation)
    assert "meter readings" in stored(bylines)
    bylines.text("who is Boris in April 2026")
    opt_out(bylines, "boris")
    model.calls.clear()
    rewrite_summaries(bylines.installation)
    assert "x = 1" not in model.received
    for text in (model.received, stored(bylines)):
        assert "Boris" not in text
        assert "meter readings" not in text


def test_an_opt_out_during_a_call_keeps_its_reply_out(bylines, model, history):
    def respond(call):
        if READINGS in call.titles:
            opt_out(bylines, "boris")
        return faithful(call)

    model.respond = respond
    rewrite_summaries(bylines.installation)
    assert model.asked() == [READINGS, INVOICES]
    assert "meter readings" not in stored(bylines)


def test_a_restricted_repository_is_never_sent(bylines, model, history):
    secret = bylines.history("vault")
    secret.commit("Add merger ledger", {"vault/ledger.py": numbered(200, "merger")}, on="2026-06-10")
    bylines.add(secret, "acme/vault")
    restrict_repo(bylines.installation, bylines.repos()[1], "C0VAULT")
    bylines.configure(BYLINES_LLM_READS_DIFFS="true")
    for question in ("who is Ada", "who is Ada in acme/vault", "digest June 2026", "digest from April to June 2026"):
        bylines.text(question)
    rewrite_summaries(bylines.installation)
    assert "merger" not in model.received
    assert "vault" not in model.received
    assert LABEL in summary(bylines, channels=())
    assert LABEL not in summary(bylines, channels=["C0VAULT"])
    assert "Add tariff lookup" in model.asked(Use.MONTH)
    assert model.asked(Use.DIGEST) == ["Add meter readings"]


def test_the_latest_month_is_written_ahead_and_others_once_asked_for(bylines, model, history):
    def months():
        return {each["month"]: LABEL in each["summary"] for each in bylines.report("who is Ada")["months"]}

    rewrite_summaries(bylines.installation)
    assert months() == {"2026-02": False, "2026-03": True}
    rewrite_summaries(bylines.installation)
    assert months() == {"2026-02": True, "2026-03": True}


def test_a_question_about_a_path_gets_a_text_on_that_path_alone(bylines, model, history):
    bylines.text("profile Ada in app/tariffs.py")
    rewrite_summaries(bylines.installation)
    text = bylines.report("profile Ada in app/tariffs.py")["summary"]
    assert LABEL in text
    assert "invoices" not in text


def test_a_subscribed_digest_is_written_before_it_is_due(bylines, model, history):
    april = month_period("2026-04")
    channel = {"channel": "C0TEAM", "label": "team", "owner": "U0ADA", "scope": Coverage(), "schedule": Schedule()}
    with bylines.installation.db.write() as session:
        session.add(Subscription(**channel, first_day=april.start, last_day=april.end))
    rewrite_summaries(bylines.installation)
    model.calls.clear()
    digest = Assistant(bylines.installation).digest(Scope(period=april), viewer_with(channels={"C0TEAM"}), TODAY)
    assert "Worked out meter readings" in to_markdown(digest.message)
    assert LABEL in to_markdown(digest.message)
    assert model.calls == []


def test_a_digest_forgets_the_work_of_somebody_who_opts_out(bylines, model, history):
    question = "digest from March to May 2026"
    assert LABEL not in bylines.text(question)
    rewrite_summaries(bylines.installation)
    assert "Worked out meter readings" in bylines.text(question)
    assert "parser library" not in model.received
    opt_out(bylines, "boris")
    assert "meter readings" not in stored(bylines)
    assert LABEL not in bylines.text(question)
    model.calls.clear()
    rewrite_summaries(bylines.installation)
    assert "Worked out tariff lookup" in bylines.text(question)
    assert "meter readings" not in model.received


def test_an_opt_out_during_a_call_keeps_its_digest_out(bylines, model, history):
    model.respond = lambda call: (call.use is Use.DIGEST and opt_out(bylines, "boris"), faithful(call))[1]
    bylines.text("digest April 2026")
    rewrite_summaries(bylines.installation)
    assert model.asked(Use.DIGEST) == [READINGS]
    assert "meter readings" not in stored(bylines)


def test_a_text_that_names_somebody_is_not_shown_once_they_opt_out(bylines, model, history):
    model.respond = lambda call: faithful(call).replace(".", " for boris okonkwo.")
    history.commit("Add direct debit mandates", by=CARMEN, on="2026-06-10")
    bylines.sync()
    rewrite_summaries(bylines.installation)
    assert "okonkwo" in bylines.report("who is Carmen")["summary"]
    opt_out(bylines, "boris")
    assert "okonkwo" not in bylines.text("who is Carmen").lower()


def test_a_cut_off_reply_is_not_stored_holds_up_nobody_and_is_tried_later(bylines, model, history, monkeypatch):
    model.respond = lambda call: thinking(10**6 if READINGS in call.titles else 1_000)(call)
    for _ in range(3):
        rewrite_summaries(bylines.installation)
    assert model.asked().count(READINGS) == 3
    assert LABEL in summary(bylines)
    model.respond = faithful
    monkeypatch.setattr(backlog, "PAUSE_SECONDS", 0)
    rewrite_summaries(bylines.installation)
    assert LABEL in bylines.report("who is Boris")["summary"]


def test_the_doctor_fails_a_model_that_cannot_finish(bylines, model):
    model.respond = thinking(1_000)
    assert next(check_language_model(bylines.installation)).verdict is Verdict.OK
    model.respond = thinking(10**6)
    assert next(check_language_model(bylines.installation)).verdict is Verdict.FAIL
    assert "tokens, which include its thinking" in check_llm(bylines.installation)


def test_without_an_endpoint_nothing_is_sent_or_shown(bylines, model, history):
    rewrite_summaries(bylines.installation)
    model.calls.clear()
    bylines.configure(BYLINES_LLM_URL="", BYLINES_LLM_MODEL="", BYLINES_LLM_READS_DIFFS="true")
    bylines.configure(OPENAI_BASE_URL=model.url, OPENAI_API_KEY=KEY)
    assert LABEL not in bylines.text("who is Ada")
    rewrite_summaries(bylines.installation)
    assert check_llm(bylines.installation) is None
    assert model.calls == []


def test_diffs_leave_only_with_their_own_setting(bylines, model, history):
    for reads, quality, sent in (("false", "private", False), ("true", "off", False), ("true", "private", True)):
        bylines.configure(BYLINES_LLM_READS_DIFFS=reads, BYLINES_QUALITY=quality)
        rewrite_summaries(bylines.installation)
        assert ("tariff_line" in model.received) is sent
    assert "A language model’s opinion" in opinion(bylines)
    assert f"easy to follow `{history.git('rev-parse', 'main~2')[:8]}`" in opinion(bylines)
    bylines.configure(BYLINES_LLM_READS_DIFFS="false")
    assert opinion(bylines) == ""


def test_an_opinion_shows_only_in_private_and_with_all_its_commits_in_view(bylines, model, history):
    bylines.configure(BYLINES_LLM_READS_DIFFS="true")
    rewrite_summaries(bylines.installation)
    assert "small read excerpts of 2 commits" in opinion(bylines)
    assert opinion(bylines, private=False) == ""
    assert opinion(bylines, month_period("2026-03")) == ""
    restrict_repo(bylines.installation, bylines.repos()[0], "C0VAULT")
    assert opinion(bylines) == ""


def test_diffs_stay_inside_a_repositorys_folders(bylines, model):
    history = bylines.history()
    history.commit("Add monthly invoices", {"aside/pay.py": "salary = 1\n", "team/invoices.py": "invoice = 1\n"})
    bylines.add(history, folders=["team"])
    bylines.configure(BYLINES_LLM_READS_DIFFS="true")
    rewrite_summaries(bylines.installation)
    assert "+invoice = 1" in model.received
    assert "salary" not in model.received


def test_a_repository_that_is_gone_stops_no_summary(bylines, model, history):
    bylines.configure(BYLINES_LLM_READS_DIFFS="true")
    history.path.rename(history.path.with_name("moved.git"))
    rewrite_summaries(bylines.installation)
    assert model.asked() == [READINGS, INVOICES]


def test_the_key_reaches_no_log_table_or_message(bylines, model, history, caplog):
    caplog.set_level(logging.DEBUG)
    model.respond = lambda call: failure(401, f"Wrong key: {call.headers['authorization']}")
    rewrite_summaries(bylines.installation)
    problem = check_llm(bylines.installation)
    model.respond = lambda call: f"{faithful(call)} {call.headers['authorization']}."
    rewrite_summaries(bylines.installation)
    assert check_llm(bylines.installation) is None
    assert model.calls[0].headers["authorization"] == f"Bearer {KEY}"
    assert "Check BYLINES_LLM_KEY" in problem
    assert problem in caplog.text
    assert KEY not in caplog.text + stored(bylines)
