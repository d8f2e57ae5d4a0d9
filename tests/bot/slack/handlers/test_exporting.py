from datetime import UTC, datetime

import pytest

from tests.support.histories import BORIS
from tests.support.slack_checks import nodes, text_of
from tests.support.slack_office import labels, said


@pytest.fixture
def busy(office):
    """Boris's profile is several messages long."""
    months = [f"{year}-{month:02}-10" for year in range(2014, 2024) for month in range(1, 13)]
    subject = "feat: add the {} report for every warehouse, depot and regional office"
    office.history.commit_all([(subject.format(on), {"a.py": on}, BORIS, on, None, None) for on in months])
    office.bylines.sync()
    return office


def files_of(office, user, thread=None):
    shared = [file["id"] for message in office.slack.messages(user, thread) for file in message.get("files", ())]
    return {office.slack.files[id]["name"]: office.slack.files[id]["content"].decode() for id in shared}


def whole(office, text):
    return office.bylines.text(text, today=datetime.now(UTC).date())


def box(message):
    [found] = [node for node in nodes(message) if node.get("type") == "rich_text_preformatted"]
    return found["elements"][0]["text"]


def choose(office, user, shown, label):
    return office.all(office.slack.click(user, shown, label))


def test_short_markdown_stays_in_place(office):
    shown = office.press(office.emil, office.command(office.emil, "who is ada"), "Markdown")

    assert box(shown) == whole(office, "who is ada").strip()
    assert (shown["ephemeral_to"], labels(shown), office.slack.files) == (office.emil, [], {})


@pytest.mark.parametrize("kind", ["profile", "history"])
def test_long_markdown_arrives_whole_in_a_direct_message(busy, kind):
    *_, told = choose(busy, busy.emil, busy.command(busy.emil, f"{kind} boris"), "Markdown")

    assert files_of(busy, busy.emil) == {f"boris-okonkwo-{kind}.md": whole(busy, f"{kind} boris")}
    assert told["ephemeral_to"] == busy.emil and "direct message" in text_of(told)
    assert busy.slack.messages(busy.team) == []


def test_in_a_direct_message_the_page_comes_alone_and_in_its_thread(office):
    thread = office.dm(office.emil, "help")["ts"]
    office.press(office.emil, office.dm(office.emil, "profile ada in 2025", thread), "HTML page")

    [(name, page)] = files_of(office, office.emil, thread).items()
    assert name == "ada-lindgren-profile-2025-01-01-to-2025-12-31.html"
    assert page.startswith("<!doctype html>") and "8 Apr 2025: 1 commit" in page


def test_the_home_tab_sends_a_file_and_keeps_its_page(office):
    *_, home = choose(office, office.ada, office.home(office.ada), "HTML page")

    assert list(files_of(office, office.ada)) == ["ada-lindgren-profile.html"]
    assert "direct message" in text_of(home) and "Your settings" in text_of(home)


def test_a_file_holds_only_what_its_reader_may_see(office):
    office.add_vault(office.ada)
    own = office.start(BYLINES_QUALITY="self").command(office.ada, "who is ada")
    for user in (office.ada, office.emil):
        choose(office, user, own, "HTML page")

    [hers], [his] = (files_of(office, user).values() for user in (office.ada, office.emil))
    for secret in ("acme/vault", "signing keys", ": 2 commits</title>"):
        assert secret in hers and secret not in his, secret
    assert "Quality signals" not in hers + his and "AI usage" not in hers + his


def test_somebody_who_has_since_opted_out_is_in_no_file(office):
    old = office.command(office.emil, "who is ada")
    office.dm(office.ada, "opt out")

    assert "Ada" not in said(choose(office, office.emil, old, "HTML page"))
    assert office.slack.files == {}


def test_a_hostile_name_makes_a_plain_file_name(office):
    office.history.commit("feat: add a door", by="Zoë/../x @here Marsh <emil@fictional-works.com>")
    office.bylines.sync()
    choose(office, office.emil, office.command(office.emil, "me"), "HTML page")

    assert list(files_of(office, office.emil)) == ["zoe-x-here-marsh-profile.html"]


def test_without_the_scope_buttons_page_through_all_of_it(busy):
    busy.slack.scopes.remove("files:write")
    profile = busy.command(busy.emil, "who is boris")
    page = busy.press(busy.emil, profile, "Markdown")
    assert "reinstall" in text_of(page) and "files:write" in text_of(page)
    assert page is not profile and labels(page) == ["Next page"]

    boxes = [box(page)]
    while "Next page" in labels(page):
        assert busy.press(busy.emil, page, "Next page") is page
        boxes.append(box(page))
    assert len(boxes) > 2 and "\n\n".join(boxes) == whole(busy, "who is boris").strip()
    assert box(busy.press(busy.emil, page, "Previous page")) == boxes[-2]
    assert box(busy.press(busy.emil, profile, "HTML page")) == boxes[0]
    assert busy.slack.messages(busy.emil) == []


@pytest.mark.parametrize(
    "step", ["files.getUploadURLExternal", "upload", "chat.postMessage", "files.completeUploadExternal"]
)
def test_a_failure_at_any_step_is_said_and_the_markdown_is_shown(office, step):
    profile = office.command(office.emil, "who is ada")
    office.slack.fail(step, "internal_error")
    *_, shown = choose(office, office.emil, profile, "HTML page")

    assert "didn’t take the file" in text_of(shown) and "Ada Lindgren" in box(shown)
    assert files_of(office, office.emil) == {}


def test_a_workspace_that_forbids_files_is_not_told_to_try_again(office):
    profile = office.command(office.emil, "who is ada")
    office.slack.fail("files.getUploadURLExternal", "file_uploads_disabled")
    *_, shown = choose(office, office.emil, profile, "HTML page")

    assert "doesn’t allow" in text_of(shown) and "again" not in text_of(shown) and "Ada Lindgren" in box(shown)


def test_a_page_past_the_end_is_the_last_and_an_unknown_format_is_out_of_date(office):
    profile = office.command(office.emil, "who is ada")
    question = office.slack.click(office.emil, profile, "Skills")["actions"][0]["value"]

    def pressed(action, value):
        return office.one(office.slack.block_actions(office.emil, profile, {"action_id": action, "value": value}))

    assert "out of date" in text_of(pressed("export:1", f"pdf {question}"))
    assert "Ada Lindgren" in box(pressed("turn_page:1", question[:-1] + ',"n":40}'))
