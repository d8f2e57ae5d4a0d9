"""The phrases that the screens about code share."""

from collections.abc import Sequence
from dataclasses import replace

from bot.answers.common.wording import cited, first_of, reachable
from bot.answers.frame import Frame
from bot.render.reply import Paragraph, Reply
from bot.tools.code.author import BlamedAuthor
from bot.tools.code.caveats import CodeResult
from bot.tools.code.contributors import Contact
from bot.tools.code.left_out import NEVER_READ, LeftOut
from bot.tools.code.places import Place, place_names
from profiles.periods import day_name
from profiles.prose import Prose, bold, counted, joined, listed, plain, prose


def with_caveat(reply: Reply, result: CodeResult) -> Reply:
    """Puts what the result could not read under the reply's first line."""
    if not result.caveat:
        return reply
    return replace(reply, parts=(Paragraph(joined(result.caveat.sentences, " ")), *reply.parts))


def contact(somebody: Contact) -> Prose:
    """Names somebody with their handle, and says if they have gone quiet or left."""
    if somebody.left:
        return prose(bold(somebody.name), " (has left)")
    away = f" (quiet since {day_name(somebody.last_active)})" if somebody.quiet else ""
    return prose(reachable(somebody.person, somebody.member), away)


def author_line(author: BlamedAuthor, *, with_commits: bool) -> Prose:
    """Returns an author's entry in a list: their lines, and the commit that most of them come from."""
    figures = f"{author.lines:,} of {counted(author.of_lines, 'line')}" if author.lines else "no lines left"
    if with_commits and author.commits:
        figures += f", {counted(author.commits, 'commit')}"
    line = prose(contact(author), f": {figures}")
    return prose(line, "\n", cited(author.main_change.item)) if author.main_change else line


def places_named(frame: Frame, places: Sequence[Place], total: int, beside: str = "") -> Prose:
    """Lists the places, which are the first of `total`. The repository that is `beside` them goes unsaid."""
    return first_of(place_names(places, with_repos=len(frame.repos) > 1, beside=beside), None, total)


def percent(part: int, whole: int) -> str:
    """Writes a share. A small one is "under 1%" and not 0%, and only the whole is 100%."""
    share = round(100 * part / max(whole, 1))
    if part and not share:
        return "under 1%"
    if part and part >= whole:
        return "100%"
    return f"{min(share, 99)}%"


def left_out_sentence(left_out: Sequence[LeftOut]) -> str:
    """Says what a total of lines does not count, with the figures that are known."""
    clauses = []
    measured = [each for each in left_out if each.lines]
    if measured:
        lines = counted(sum(each.lines or 0 for each in measured), "line")
        files = counted(sum(each.files for each in measured), "other file")
        shares = plain(listed([f"{each.lines:,} of {each.what}" for each in measured]))
        clauses.append(f"{lines} in {files} ({shares})")
    unmeasured = [each for each in left_out if not each.lines]
    if unmeasured:
        files = counted(sum(each.files for each in unmeasured), "file")
        shares = plain(listed([f"{each.files:,} {each.what}" for each in unmeasured]))
        clauses.append(f"{files} whose lines I don’t count ({shares})")
    clauses.append(f"any {NEVER_READ}")
    return f"Left out: {'; '.join(clauses)}."
