import random
import time
from datetime import date, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from jobs.digests.rounds import send_due
from profiles.periods import shift_month
from storage.history.repos import update_repo
from tests.support.digests import at, months_of, periods_of

HOUR = 3600
DOWNTIME = [("2026-05-30", "2026-06-04"), ("2026-11-20", "2027-02-10"), ("2027-08-31", "2027-09-02")]
CLOCK_CHANGES = [("2026-03-29", 0), ("2026-11-01", 4), ("2026-04-04", 12), ("2027-10-31", 0), ("2027-04-03", 12)]
MONTHLY = {
    "on the 1st at 01:30 America/New_York": (1, "America/New_York"),
    "on the 31st at 02:30 Europe/Berlin": (31, "Europe/Berlin"),
    "on the 29th at 02:30 Europe/Berlin": (29, "Europe/Berlin"),
    "on the 1st at 09:00 Pacific/Auckland": (1, "Pacific/Auckland"),
}


def ticks():
    """About one a day, and every half hour through the clock changes."""
    start, end, dice = int(at("2026-01-21T00:00")), int(at("2028-03-02T00:00")), random.Random(1)
    moments = [day + dice.randrange(24 * HOUR) for day in range(start, end, 24 * HOUR)]
    moments += [at(f"{day}T{hour:02}:00") + step * HOUR / 2 for day, hour in CLOCK_CHANGES for step in range(8)]
    down = [(at(f"{first}T00:00"), at(f"{last}T00:00")) for first, last in DOWNTIME]
    return sorted(moment for moment in moments if not any(first <= moment < last for first, last in down))


def test_two_years_with_downtime_and_clock_changes_post_each_period_once(digests, slack):
    digests.bylines.configure(BYLINES_TIMEZONE="Europe/Berlin", BYLINES_DIGEST_WAIT_MINUTES=0)
    channels = {words: slack.add_channel(f"c{n}") for n, words in enumerate([*MONTHLY, "sundays at 02:30"])}
    for words, channel in channels.items():
        digests.say(f"subscribe api {words}", channel)

    def sync(repo_id):
        with digests.installation.db.write() as session:
            update_repo(session, repo_id, synced_at=int(time.time()), attempted_at=int(time.time()))

    sender = digests.sender
    for moment in ticks():
        digests.traveller.move_to(moment)
        send_due(sender, sync)

    for words, (day, zone) in MONTHLY.items():
        messages = slack.messages(channels[words])
        first = "2026-01" if day == 1 else "2025-12"
        assert months_of(messages) == [shift_month(first, step) for step in range(26)], words
        for month, message in zip(months_of(messages), messages, strict=True):
            posted, following = float(message["ts"]), date.fromisoformat(f"{shift_month(month, 1)}-01")
            assert datetime.fromtimestamp(posted, ZoneInfo("Europe/Berlin")).date() >= following
            assert datetime.fromtimestamp(posted, ZoneInfo(zone)).date() >= following.replace(day=min(day, 28))
    weeks = [date.fromisoformat(period[:10]) for period in periods_of(slack.messages(channels["sundays at 02:30"]))]
    assert (weeks[0], weeks[-1]) == (date(2026, 1, 18), date(2028, 2, 20))
    assert {later - earlier for earlier, later in pairwise(weeks)} == {timedelta(days=7)}
