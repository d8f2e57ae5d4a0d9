"""Whatever members, admins and the operator do, in any order, nobody gains commits unasked and nothing hidden is shown.

They merge, claim, opt out, restrict, add copies and held repositories, invite guests, and restore backups.
"""

import json
import random
from dataclasses import dataclass, field
from datetime import UTC, datetime

import pytest

from bot.answers.kinds import KINDS
from bot.questions.kind import unmarked
from bot.render.html.page import to_html
from bot.render.markdown import to_markdown
from jobs.people import decide, identities_at
from jobs.sync.tracking import remove_repo
from profiles.people.decisions import OPERATOR, Action
from tests.support.backups import back_up, restore
from tests.support.github_fixtures import github
from tests.support.slack_checks import text_of
from tests.support.slack_office import LAST_MONTH, Office, confirmations, labels

__all__ = ["github"]
SLOTS = {"person": "Wanda Tarkowski", "repo": "app", "topic": "tides", "path": "app", "period": "last month"}
QUESTIONS = sorted({unmarked(kind.examples[0]).format_map(SLOTS) for kind in KINDS.values()})
SECRETS = ("ledger", "quentin", "acme/vault", "secret-client")
HELD_SECRETS = ("takeover", "acme/deal", "ximena")
NAMES = ("Noor Halvorsen", "Ines Schneider", "Piet Vanterpool", "Sunil Abernathy")


@dataclass(eq=False)
class Somebody:
    name: str
    email: str
    login: str = ""
    user: str = ""
    hidden_by: set = field(default_factory=set)

    @property
    def traces(self):
        return [self.name.lower(), self.email, *([f"@{self.login}"] if self.login else [])]


class Company:
    def __init__(self, office, chance, github, new_database):
        self.office, self.chance, self.github, self.new_database = office, chance, github, new_database
        self.merges, self.restricted, self.added, self.guest, self.backup = [], True, 0, None, None
        self.restored = False
        self.members = [
            Somebody("Greta Holm", "greta@fictional-works.com", "seabird"),
            Somebody("Jonas Eberhardt", "jonas@fictional-works.com", "quillfish"),
            Somebody("Leila Farrokh", "leila@fictional-works.com", "marmot"),
            Somebody("Mia Schneider", "mschneider@fictional-works.com"),
        ]
        self.everybody = [*self.members, Somebody("Martin Schneider", "mschneider@gmail.com", "ibex")]
        self.authors = [each for each in self.everybody if each.login]
        for each in self.members:
            each.user = office.slack.add_user(each.name, each.email)
        self._add_work()

    def _add_work(self):
        bylines, wanda, work = self.office.bylines, "Wanda Tarkowski <wanda@fictional-works.com>", []
        for number, each in enumerate(self.authors):
            noreply = f"{each.name} <{number + 1}+{each.login}@users.noreply.github.com>"
            work += [
                (f"feat: add tides {number}\n\nCo-authored-by: {wanda}", f"{each.name} <{each.email}>"),
                (f"fix: mend tides {number}", noreply),
                (f"feat: chart tides as {each.name} asked, thanks @{each.login}", wanda),
            ]
        self.history = bylines.history()
        self.history.commit_all([(message, None, by, LAST_MONTH, None, None) for message, by in work])
        bylines.add(self.history)
        self.vault = bylines.history("vault")
        for by in ("Quentin Marsh <quentin@fictional-works.com>", "Wanda Tarkowski <wanda@secret-client.com>"):
            self.vault.commit("feat: seal the ledger of tides", by=by, on=LAST_MONTH)
        bylines.add(self.vault, "acme/vault")
        self.security = self.office.slack.add_channel("security", [self.office.dana], private=True)
        self.confirmed(self.office.dana, f"restrict vault <#{self.security}>")

    def confirmed(self, user, text):
        return self.office.confirmed(user, text)

    def joined_to(self, somebody):
        found = {somebody}
        for _ in self.merges:
            found |= {each for pair, _ in self.merges if found & pair for each in pair}
        return found

    def merge(self):
        one, other = self.chance.sample(self.authors, 2)
        shown = self.confirmed(self.office.dana, f"merge {one.email} and {other.email}")
        if "Undo" in labels(shown):
            self.merges.append(({one, other}, shown))

    def claim(self):
        office, member, wanted = self.office, self.chance.choice(self.members), self.chance.choice(self.authors)
        sent = office.all(office.slack.dm(member.user, f"claim {wanted.email}"))
        for request in (each for each in sent if "Approve" in labels(each)):
            verdict = self.chance.choice(("Approve", "Approve", "Decline"))
            office.all(office.slack.click(office.dana, request, verdict))
            if verdict == "Approve":
                self.merges.append(({member, wanted}, request))

    def undo(self):
        for merge in self.chance.sample(self.merges, min(1, len(self.merges))):
            if "is undone" in text_of(self.office.undo(self.office.dana, merge[1])):
                self.merges.remove(merge)

    def rename(self):
        self.confirmed(self.chance.choice(self.members).user, f"call me {self.chance.choice(NAMES)}")

    def opt_out(self):
        (member := self.chance.choice(self.members)).hidden_by.add("choice")
        self.office.dm(member.user, "opt out")

    def opt_in(self):
        (member := self.chance.choice(self.members)).hidden_by.discard("choice")
        self.confirmed(member.user, "opt in")

    def hide(self):
        (somebody := self.chance.choice(self.authors)).hidden_by.add("operator")
        installation = self.office.bylines.installation
        identities, meant = identities_at(installation, somebody.email)
        decide(installation, Action.HIDE, identities, OPERATOR, meant)

    def change_access(self):
        self.restricted = not self.restricted
        command = f"restrict vault <#{self.security}>" if self.restricted else "unrestrict vault"
        shown = self.confirmed(self.office.dana, command)
        if confirmations(shown):  # Copies that were added while it was open.
            self.office.confirm(self.office.dana, shown)

    def add_copy(self):
        """Of the vault, by the operator, or as a public repository that the organisation's listing brings in."""
        self.added += 1
        copy = self.office.bylines.history(f"copy{self.added}")
        copy.git("fetch", self.vault.path, "main:main")
        if self.chance.random() < 0.5:
            self.office.bylines.add(copy, f"other/copy{self.added}")
        else:
            self._arrive(f"acme/copy{self.added}", copy, private=False)

    def add_private(self):
        self.added += 1
        deal = self.office.bylines.history(f"deal{self.added}")
        deal.commit("feat: price the takeover of tides", by="Ximena Roth <xr@fictional-works.com>", on=LAST_MONTH)
        self._arrive(f"acme/deal{self.added}", deal, private=True)

    def _arrive(self, path, history, private):
        self.github.repo(path, history, private=private)
        self.office.bylines.call("repo", "add", "acme/*")

    def move_guest(self):
        """A guest joins the team's channel, or leaves it. Only while there is none may a member share there."""
        slack = self.office.slack
        if self.guest:
            slack.channels[self.office.team].members.remove(self.guest)
            self.guest = None
        else:
            self.guest = slack.add_user("Gil Visitor", guest=True)
            slack.channels[self.office.team].members.add(self.guest)
            assert "don’t answer guests" in text_of(self.office.dm(self.guest, "repo app"))
        before = len(slack.messages(self.office.team))
        self.office.press(self.office.emil, self.office.command(self.office.emil, "repo app"), "Share")
        assert len(slack.messages(self.office.team)) - before == (not self.guest)

    def back_up(self):
        self.office.stop()
        self.backup = back_up(self.office.bylines, self.new_database), self.restricted
        self.office.start()

    def restore(self):
        """It may undo merges, so from then on only what is hidden is checked."""
        self.office.stop()
        restore(self.office.bylines, self.backup[0])
        self.office.start()
        self.office.bylines.sync()
        self.restricted = self.restricted or self.backup[1]
        self.merges, self.restored = [], True
        if self.restricted:  # The admin is offered the copies that were open.
            shown = self.office.dm(self.office.dana, f"restrict vault <#{self.security}>")
            if confirmations(shown):
                self.office.confirm(self.office.dana, shown)
        self.back_up()

    def restart(self):
        bylines = self.office.bylines
        remove_repo(bylines.installation, next(repo for repo in bylines.repos() if repo.name == "acme/vault"))
        self.office.start()
        bylines.add(self.vault, "acme/vault")

    def check(self, questions):
        bylines = self.office.bylines
        rows = bylines.rows()
        person_of = {each: self._person(each.email) for each in self.everybody}
        for each in filter(person_of.get, () if self.restored else self.everybody):
            assert {other for other in self.everybody if person_of[other] == person_of[each]} == self.joined_to(each)
        answers = [bylines.ask(question, channels=(), today=datetime.now(UTC).date()) for question in questions]
        told = [text for each in answers for text in (to_markdown(each.reply), to_html(each.reply), str(each.report))]
        told += [text_of(self.office.dm(self.office.emil, self.chance.choice(("digest", *questions))))]
        shown, exported = "\n".join(told).lower(), json.dumps(rows).lower()
        for trace in (trace for each in self.authors if each.hidden_by for trace in each.traces):
            assert trace not in shown and trace not in exported
        assert not (self.restricted and [secret for secret in SECRETS if secret in shown])
        assert not [secret for secret in HELD_SECRETS if secret in shown]
        return shown

    def _person(self, email):
        return self.office.dispatchers[-1].bot.assistant.toolbox.person_with(email)


@pytest.mark.parametrize("seed", range(2))
def test_random_decisions_give_nobody_commits_and_show_nothing_hidden(bylines, monkeypatch, github, new_database, seed):
    chance = random.Random(seed)
    with Office(bylines, monkeypatch, with_work=False) as office:
        company = Company(office, chance, github, new_database)
        assert "greta holm" in company.check(["who contributes to app"])
        often = (company.merge, company.claim, company.undo, company.opt_out, company.opt_in)
        steps = [*often * 3, *(company.rename, company.change_access) * 2, company.hide, company.restart]
        steps += (company.add_copy, company.add_private, company.move_guest) * 2
        steps = chance.sample(steps, len(steps))
        steps.insert(chance.randrange(len(steps) // 2), company.back_up)
        steps.insert(chance.randrange(3 * len(steps) // 4, len(steps)), company.restore)
        for step in steps:
            step()
            company.check(["who knows about tides", chance.choice(QUESTIONS)])
        company.check(QUESTIONS)
