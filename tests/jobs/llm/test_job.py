import logging

import pytest

from bot.answers.opinion import opinion_parts
from bot.answers.person import read_subject
from bot.answers.request import Asker, Request
from bot.questions.directory import Directory
from bot.questions.question import Intent, Question
from bot.render.markdown import to_markdown
from bot.render.reply import Reply
from jobs.llm import job as summaries
from jobs.llm.job import check_llm, rewrite_summaries
from jobs.people import decide, person_identities
from jobs.sync.tracking import restrict_repo
from profiles.people.decisions import Action
from profiles.periods import month_period
from profiles.scope import Scope
from storage.history.repos import synced_repos, update_repo
from storage.people.people import people_with_address
from storage.reports.view import open_view
from tests.support.histories import BORIS, CARMEN, DEPENDABOT, numbered
from tests.support.installations import TODAY
from tests.support.model_fake import FakeModel, failure, faithful

KEY = "fictional-model-key"
LABEL = "Written by a language model"
ADA, BORIS_NAME = "Ada Lindgren", "Boris Okonkwo"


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
        return people_with_address(session, f"{name}@fictional-works.com")[0]


def opt_out(bylines, name):
    decide(
        bylines.installation, Action.HIDE, person_identities(bylines.installation, person(bylines, name)), "terminal"
    )


def stored(bylines):
    with bylines.installation.db.read() as session:
        return str([session.run_sql(f"SELECT * FROM {table}").all() for table in ("model_replies", "model_visits")])


def opinion(bylines, period=None, private=True):
    installation = bylines.installation
    with installation.db.read() as session:
        view = open_view(session, synced_repos(session, ()), installation.settings.zone, period, TODAY)
        question = Question(Intent.QUALITY, Scope((person(bylines, "ada"),)))
        request = Request(
            question, Asker(private=private), installation.settings, Directory([], []), view, view, whole=False
        )
        return to_markdown(Reply((), tuple(opinion_parts(request, read_subject(request))))).strip()


def test_a_summary_is_rewritten_once_labelled_and_linked(bylines, model, history):
    with bylines.installation.db.write() as session:
        update_repo(session, bylines.repos()[0].id, url="https://github.com/acme/app")
    rewrite_summaries(bylines.installation)
    rewrite_summaries(bylines.installation)
    text = bylines.text("who is Ada")
    assert (
        f"Mainly worked on [monthly invoices](https://github.com/acme/app/commit/{history.git('rev-parse', 'main~3')})"
        in text
    )
    assert LABEL in text
    assert model.names == [BORIS_NAME, ADA]
    assert "fictional-works" not in model.received


def test_an_answer_never_calls_the_model_and_its_period_is_rewritten_next(bylines, model, history):
    assert LABEL not in bylines.text("who is Ada in March 2026")
    assert model.calls == []
    rewrite_summaries(bylines.installation)
    assert model.calls[0].facts["period"] == "in March 2026"
    assert "Mainly worked on tariff lookup" in bylines.text("who is Ada in March 2026")


def test_new_work_shows_the_built_in_text_until_it_is_rewritten(bylines, model, history):
    rewrite_summaries(bylines.installation)
    history.commit("Add direct debit", {"app/debit.py": numbered(300, "debit")}, on="2026-06-10")
    bylines.sync()
    assert LABEL not in bylines.text("who is Ada")
    rewrite_summaries(bylines.installation)
    assert "Mainly worked on direct debit" in bylines.text("who is Ada")
    assert model.names[2:] == [ADA]
    assert "monthly invoices" not in stored(bylines)


def test_a_rejection_is_remembered_until_the_model_changes(bylines, model, history):
    model.respond = lambda call: faithful(call) + " It cut costs by 40%."
    for _ in range(2):
        rewrite_summaries(bylines.installation)
        assert LABEL not in bylines.text("who is Ada")
    assert len(model.calls) == 2
    assert "costs" not in stored(bylines)
    model.respond = faithful
    bylines.configure(BYLINES_LLM_MODEL="large")
    rewrite_summaries(bylines.installation)
    assert LABEL in bylines.text("who is Ada")


def test_a_failure_ends_the_round_and_that_person_goes_last_in_the_next(bylines, model, history):
    model.respond = lambda call: failure(503)
    rewrite_summaries(bylines.installation)
    assert model.names == [BORIS_NAME]
    model.respond = faithful
    rewrite_summaries(bylines.installation)
    assert model.names == [BORIS_NAME, ADA, BORIS_NAME]
    assert LABEL in bylines.text("who is Boris")


def test_a_round_is_bounded_and_the_next_goes_on(bylines, model, history, monkeypatch):
    monkeypatch.setattr(summaries, "MAX_CALLS", 1)
    rewrite_summaries(bylines.installation)
    assert model.names == [BORIS_NAME]
    rewrite_summaries(bylines.installation)
    assert model.names == [BORIS_NAME, ADA]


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
        if call.facts["name"] == BORIS_NAME:
            opt_out(bylines, "boris")
        return faithful(call)

    model.respond = respond
    rewrite_summaries(bylines.installation)
    assert model.names == [BORIS_NAME, ADA]
    assert "Boris" not in stored(bylines)


def test_a_restricted_repository_is_never_sent(bylines, model, history):
    secret = bylines.history("vault")
    secret.commit("Add merger ledger", {"vault/ledger.py": numbered(200, "merger")}, on="2026-06-10")
    bylines.add(secret, "acme/vault")
    restrict_repo(bylines.installation, bylines.repos()[1], "C0VAULT")
    bylines.configure(BYLINES_LLM_READS_DIFFS="true")
    bylines.text("who is Ada")
    rewrite_summaries(bylines.installation)
    assert "merger" not in model.received
    assert "vault" not in model.received
    assert LABEL in bylines.text("who is Ada", channels=())
    assert LABEL not in bylines.text("who is Ada", channels=["C0VAULT"])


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
    assert model.names == [BORIS_NAME, ADA]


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
