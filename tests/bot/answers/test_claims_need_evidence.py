"""A skill, a kind of work or a score is stated only as far as the commits bear it out."""

from bot.answers.kinds import KINDS
from bot.assistant import Assistant
from bot.questions.question import Question
from bot.render.markdown import to_markdown
from profiles.scope import Scope
from profiles.work.units import Kind
from tests.support.histories import ADA, BORIS, numbered
from tests.support.installations import TODAY, viewer_with
from tests.support.teams import ADA_EMAIL, shop


def about_ada(bylines, intent, words=None, **scope):
    """The answer to a button, or with `words` to a typed question that was read as that kind."""
    assistant = Assistant(bylines.installation)
    scope = Scope(**{"people": (assistant.toolbox.person_with(ADA_EMAIL),), **scope})
    question = Question(intent, scope, argument=KINDS[intent].argument(words) if words else "")
    return assistant.answer(question, viewer_with(), TODAY, whole=True, with_report=True)


def text(answer):
    return to_markdown(answer.reply)


def test_a_skill_needs_more_than_a_look_alike_word(bylines):
    history = bylines.history()
    for subject in ("Return early for zero length IOs", "Limit IOs to 1M", "Count outstanding ios", "Let go of locks"):
        history.commit(subject)
    history.commit("Add the graphql-response header to the list")
    history.commit("Add a queue", {"app/queue.py": "import redis\n" + numbered(5)})
    for subject in ("Add TLS", "Add TLS to the admin port", "Fix TLS renewal"):
        history.commit(subject)
    bylines.add(history)
    skills = about_ada(bylines, "skills").report["skills"]
    assert {"Redis", "TLS"} <= set(skills) and not {"iOS", "GraphQL"} & set(skills)
    for topic in ("iOS", "Go"):
        assert about_ada(bylines, "skills", topic=topic).report["topic_evidence"]["commits"] == 0
    assert about_ada(bylines, "history", topic="iOS").report["commits"] == 0
    assert about_ada(bylines, "history", topic="IOs").report["commits"] == 3


def test_java_is_not_javascript(bylines):
    history = bylines.history()
    history.commit("Add a JavaScript example", {"web/JavaScriptLoader.js": numbered(5)})
    history.commit("Add the client", {"client/Client.java": numbered(5)}, by=BORIS)
    bylines.add(history)
    assert about_ada(bylines, "skills", topic="Java").report["topic_evidence"]["commits"] == 0
    assert about_ada(bylines, "repo", people=None, topic="Java").report["contributors"] == ["Boris Okonkwo"]
    assert about_ada(bylines, "history", topic="JavaScript").report["commits"] == 1


def test_a_kind_of_work_is_also_sought_by_its_words(bylines):
    history = bylines.history()
    history.commit("Fix lock contention in the basket")
    history.commit("fix: avoid contention on the stock table")
    history.commit("Fix the contents of the receipt")
    history.commit("docs: explain contention", {"README.md": "Contention\n"})
    history.commit("Fix contention in refunds", by=BORIS)
    bylines.add(history)
    own = text(about_ada(bylines, "history", kinds=(Kind.PERFORMANCE,)))
    assert "lock contention" in own and "stock table" in own and "estimated" in own
    assert not any(words in own for words in ("no performance changes", "receipt", "xplain", "refunds"))
    assert "refunds" in text(about_ada(bylines, "repo", people=None, kinds=(Kind.PERFORMANCE,)))

    history.commit("perf: cache prices", by=ADA)
    bylines.sync()
    own = text(about_ada(bylines, "history", kinds=(Kind.PERFORMANCE,)))
    assert own.count("ache prices") == 1 and "lock contention" in own


def test_quality_signals_appear_only_when_asked_for_and_a_small_sample_has_no_percentage(bylines):
    shop(bylines)
    for intent, words in (("quality", "how is P ramping up"), ("profile", "who is P"), ("profile", None)):
        answer = about_ada(bylines, intent, words)
        assert "Maintainability" not in text(answer) and "AI usage" not in text(answer)
        assert answer.report["quality"]["correctness"]["percent"] == 67
    assert "Quality" in [
        getattr(each, "label", "") for each in about_ada(bylines, "quality", "how is P ramping up").reply.controls
    ]
    assert "Maintainability" in text(about_ada(bylines, "profile", "P profile with quality signals"))
    for words in ("does P write tests", None):
        signals = text(about_ada(bylines, "quality", words))
        assert "(1 of 3, a small sample)" in signals and "%" not in signals
    history = bylines.history("site")
    history.commit_all([(f"feat: add page {number}", None, ADA, "2026-05-01", None, None) for number in range(20)])
    bylines.add(history, "acme/site")
    assert "Maintainability 4%" in text(about_ada(bylines, "quality"))
