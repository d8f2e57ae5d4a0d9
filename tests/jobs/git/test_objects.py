from tests.support.histories import BORIS

LANDED = b"committer C <c@fictional-works.com> 1773144000 +0000\n"


def append_raw(history, *texts):
    """Commits that git's own commands would refuse to write."""
    tree, tip = history.git("rev-parse", "main^{tree}", "main").split()
    for text in texts:
        data = f"tree {tree}\nparent {tip}\n".encode() + text
        tip = history.git("hash-object", "-t", "commit", "-w", "--literally", "--stdin", input=data)
    history.git("update-ref", "refs/heads/main", tip)


def test_names_and_messages_in_any_encoding_are_stored_as_text(bylines):
    history = bylines.history()
    history.commit("Start", {".mailmap": f"{BORIS} <b@old-works.com>\n"})
    rest = b" 1773144000 +0000\n" + LANDED
    append_raw(
        history,
        "author 山田 太郎 <y@fictional-works.com>".encode("sjis") + rest + "encoding Shift_JIS\n\n修正".encode("sjis"),
        b"author Zo\xeb Brandt <z@fictional-works.com>" + rest + b"encoding no-such\n\nCaf\xe9",
        b"author Ivo Marek <i@fictional-works.com>" + rest + b"encoding unicode_escape\n\nHalf \\ud800",
        b"author $(touch x) \x1b[31m\x00 <>" + rest + b"\nA\x00B\x1b\x07C\n\nCo-authored-by: N\x00 <n\x00@x-works.com>",
        b"author  <>" + rest + b"\nNobody",
        b"author Bo <b@old-works.com>" + rest + b"gpgsig x\n author Eve <e@x.com> 1 +0000\n \n y\n\nSigned",
        LANDED,
    )
    bylines.add(history)
    rows = bylines.rows()[1:]
    assert [row["subject"] for row in rows] == ["修正", "Café", "Half \\ud800", "A B  C", "Nobody", "Signed", ""]
    assert [rows[n]["person"] for n in (0, 1, 5)] == ["山田 太郎", "Zoë Brandt", "Boris Okonkwo"]
    assert all(row["person"] and row["person"].isprintable() for row in rows)
    assert bylines.report("repo acme/app")["commits"] == 8


def test_an_absurd_date_gives_way_to_the_nearest_sane_one(bylines):
    bylines.configure(BYLINES_TIMEZONE="America/Lima")
    history = bylines.history()
    history.commit("Start", on="2026-02-10")
    dates = [b"0 -0800", b"-5 +0000", b"9" * 30 + b" +0000", b"", b"soon", b"1773144000 +99999"]
    append_raw(history, *(b"author A B <a@x-works.com> %b\n%b\nOdd" % (date, LANDED) for date in dates))
    history.commit("Both", on=0, landed=999_999_999_999)
    bylines.add(history)
    assert {(row["month"], row["landed_at"][:10]) for row in bylines.rows()[1:]} == {("2026-03", "2026-03-10")}


def test_a_history_without_one_sane_date_is_still_counted(bylines):
    bylines.configure(BYLINES_TIMEZONE="America/Lima")
    history = bylines.history()
    history.commit("Dawn", on=0)
    bylines.add(history)
    assert bylines.report("profile Ada Lindgren")["commits"] == 1
