"""`bylines people ...`: seeing and correcting who is who."""

from collections import defaultdict
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.terminal import load_installation, print_table, say
from profiles.errors import BylinesError

if TYPE_CHECKING:
    from jobs.installation import Installation
    from profiles.people.signature import Signature
    from storage.people.people import Person

commands = typer.Typer()
people_commands = typer.Typer(help="See and correct who is who.", no_args_is_help=True)
commands.add_typer(people_commands, name="people")
Who = Annotated[
    str, typer.Argument(metavar="PERSON", help="An exact full name, an address, or an id from: bylines people list")
]


@people_commands.command("list")
def list_(everyone: Annotated[bool, typer.Option("--all", help="Also show bots and hidden people.")] = False) -> None:
    """Show everybody, with their addresses."""
    rows = [
        (person.id, person.name, _note_on(person), _addresses(signatures))
        for person, signatures in sorted(_everybody(load_installation()), key=lambda each: each[0].name.casefold())
        if everyone or person.listed
    ]
    print_table(("ID", "NAME", "NOTE", "ADDRESSES"), rows)


@people_commands.command()
def suggestions() -> None:
    """Show pairs who may be one person. They are never merged by themselves."""
    from jobs.people import open_suggestions

    rows = [(a.id, a.name, b.id, b.name, reason) for a, b, reason in open_suggestions(load_installation())]
    if rows:
        print_table(("ID", "NAME", "ID", "NAME", "THEY HAVE"), rows)
    say("To accept one: bylines people merge ID ID" if rows else "There is nothing to suggest.")


@people_commands.command()
def merge(person: Who, other: Annotated[str, typer.Argument(help="Another, given in the same way.")]) -> None:
    """Make two people one."""
    installation = load_installation()
    (first, own), (second, theirs) = find_person(installation, person), find_person(installation, other)
    if first == second:
        raise BylinesError("Those are one person already.")
    _decide(installation, "merge", own, f"Merged {first.name} and {second.name}.", others=theirs)


@people_commands.command()
def split(person: Who, part: Annotated[str, typer.Argument(help="An address, a name, or 'Name <address>'.")]) -> None:
    """Make the commits under one address or name a person of their own."""
    installation = load_installation()
    found, signatures = find_person(installation, person)
    leaving = [each for each in signatures if part.casefold() in _spellings(each)]
    staying = [each for each in signatures if each not in leaving]
    if not leaving or not staying:
        known = "; ".join(f"{each.name} <{each.email}>" for each in signatures)
        raise BylinesError(f"That picks {'all' if leaving else 'none'} of the names of {found.name}. They are: {known}")
    _decide(installation, "split", leaving, f"Split {part} from {found.name}.", others=staying)


@people_commands.command()
def rename(person: Who, name: str) -> None:
    """Set the name that answers show."""
    installation = load_installation()
    signatures = find_person(installation, person)[1]
    _decide(installation, "rename", signatures, f"Renamed to {name}.", _meant(person, signatures), name)


@people_commands.command()
def bot(person: Who) -> None:
    """Keep an account out of every list of people."""
    _mark(person, "bot", "is a bot now")


@people_commands.command()
def human(person: Who) -> None:
    """Correct somebody who was taken for a bot."""
    _mark(person, "human", "is a person now")


@people_commands.command()
def hide(person: Who) -> None:
    """Name somebody in no answer, digest or export. Totals still count their work."""
    _mark(person, "hide", "is hidden now")


@people_commands.command()
def show(person: Who) -> None:
    """Name somebody again who was hidden."""
    _mark(person, "show", "is shown again")


@people_commands.command()
def decisions() -> None:
    """Show the decisions in force."""
    from datetime import datetime

    from storage.people.decisions import read_decisions

    installation = load_installation()
    names = {each.id: person.name for person, signatures in _everybody(installation) for each in signatures}
    with installation.db.read() as session:
        made = read_decisions(session)
    rows = []
    for each in made:
        about = ", ".join(sorted({names.get(identity, "") for identity in each.identities | each.others}))
        day = f"{datetime.fromtimestamp(each.made_at, installation.settings.zone):%F}"
        rows.append((each.id, day, each.action, each.made_by, about, each.value if each.action == "rename" else ""))
    print_table(("ID", "DATE", "ACTION", "BY", "ABOUT", "NEW NAME"), rows)


@people_commands.command()
def undo(
    decision: Annotated[int, typer.Argument(min=1, max=2**31 - 1, help="An id from: bylines people decisions")],
) -> None:
    """Take a decision back."""
    from jobs import people as decisions

    changed = decisions.undo(load_installation(), decision)
    same = " That changes nothing, because another decision or git’s own evidence has the same effect."
    say(f"Decision {decision} is undone.{'' if changed else same}")


def _note_on(person: "Person") -> str:
    if person.bot:
        return "bot"
    return "hidden" if person.hidden else ""


def _mark(who: str, action: str, result: str) -> None:
    """Records a decision about one person. `result` completes a sentence that starts with their name."""
    installation = load_installation()
    person, signatures = find_person(installation, who)
    _decide(installation, action, signatures, f"{person.name} {result}.", _meant(who, signatures))


def _meant(who: str, signatures: list["Signature"]) -> list["Signature"]:
    """Returns the signatures that have the typed name or address.

    If the person is split later, the decision stays with these. An id matches none, and the decision then follows all.
    """
    return [each for each in signatures if who.strip().casefold() in _spellings(each)]


def _decide(
    installation: "Installation",
    action: str,
    signatures: list["Signature"],
    done: str,
    others: list["Signature"] | None = None,
    value: str = "",
) -> None:
    from jobs.people import decide
    from profiles.people.decisions import OPERATOR, Action

    ids, other_ids = [each.id for each in signatures], [each.id for each in others or ()]
    decision = decide(installation, Action(action), ids, OPERATOR, other_ids, value)
    say(f"{done} To take it back: bylines people undo {decision}")


def _everybody(installation: "Installation") -> list[tuple["Person", list["Signature"]]]:
    from storage.people.identities import read_signatures
    from storage.people.people import read_people

    with installation.db.read() as session:
        signatures = read_signatures(session)
        return [(person, signatures[person.id]) for person in read_people(session).values()]


def find_person(installation: "Installation", who: str) -> tuple["Person", list["Signature"]]:
    """Finds the person with exactly that name, address or id. A decision should never rest on a guess."""
    return find_each_person(installation, [who])[0]


def find_each_person(installation: "Installation", names: list[str]) -> list[tuple["Person", list["Signature"]]]:
    """Finds the person behind each name, address or id. Everybody is read once, however many are sought."""
    in_git, shown = defaultdict(list), defaultdict(list)
    for person, signatures in _everybody(installation):
        for spelling in set().union(*map(_spellings, signatures)):
            in_git[spelling].append((person, signatures))
        for label in {str(person.id), person.name.casefold()}:
            shown[label].append((person, signatures))
    people = []
    for who in names:
        wanted = who.strip().casefold()
        if "@" in wanted:
            # Git's own addresses come first, because a chosen name may look like somebody's address.
            found = in_git[wanted] or shown[wanted]
        else:
            found = shown[wanted] or in_git[wanted]
        if not found:
            raise BylinesError(f"Nobody has the name, address or id {who}. See: bylines people list --all")
        if len(found) > 1:
            options = "; ".join(f"{person.id} ({_addresses(signatures)})" for person, signatures in found[:10])
            raise BylinesError(f"{who} could be several people. Give one of these ids: {options}")
        people.append(found[0])
    return people


def _spellings(signature: "Signature") -> set[str]:
    contacts = ((signature.name, signature.email), *signature.mapped)
    return {text.casefold() for name, email in contacts for text in (name, email, f"{name} <{email}>") if text}


def _addresses(signatures: list["Signature"]) -> str:
    return ", ".join(sorted({each.email.lower() for each in signatures if each.email}))
