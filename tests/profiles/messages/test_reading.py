import pytest

from profiles.messages.alerts import is_breaking, is_security_fix
from profiles.messages.cleaning import MOST_CHARACTERS
from profiles.messages.reading import read_commit_message, read_description, read_merge

SHA = "1a2b3c4d" * 5
WRAPPED = {
    "GitHub": "Merge pull request #12 from ann/gifts\n\nSell gift cards\n\nPeople ask for them.",
    "Bitbucket Cloud": (
        "Merged in gifts (pull request #12)\n\nSell gift cards\n\nPeople ask for them.\n\nApproved-by: Ben"
    ),
    "Bitbucket Server": (
        "Pull request #12: Sell gift cards\n\nMerge in SHOP/app from gifts to master\n\nPeople ask for them.\n\n"
        f"* commit '{SHA}':\n  wip\n  more"
    ),
    "Bitbucket Server's squash": (
        "Pull request #12: Sell gift cards\n\nMerge in SHOP/app from gifts to master\n\n"
        f"Squashed commit of the following:\n\ncommit {SHA}\nAuthor: Ann <ann@acme.example>\n"
        "Date:   Mon Mar 2 09:00:00 2026 +0000\n\nPeople ask for them."
    ),
    "GitLab": (
        "Merge branch 'gifts' into 'main'\n\nDraft: Resolve \"Sell gift cards\"\n\nPeople ask for them.\n\n"
        "See merge request acme/app!12"
    ),
    "GitLab, with a link": (
        "Merge branch 'gifts' into 'main'\r\n\r\nSell gift cards\r\n\r\nPeople ask for them.\r\n\r\n"
        "See merge request https://git.acme.example/acme/app/-/merge_requests/12"
    ),
    "GitLab's squash": "Sell gift cards\n\nPeople ask for them.\n\nSee merge request acme/app!12",
    "Azure DevOps": "Merged PR 12: Sell gift cards\n\nPeople ask for them.",
    "Gitea": (
        "Merge pull request 'Sell gift cards' (#12) from ann/app:gifts into main\n\nPeople ask for them.\n\n"
        "Reviewed-on: https://git.acme.example/acme/app/pulls/12\nReviewed-by: Ben <ben@acme.example>"
    ),
    "Gitee": "!12 Sell gift cards\n\nPeople ask for them.",
    "bors": "Merge #12\n\n12: Sell gift cards r=ben a=ann\n\nPeople ask for them.\n\nCo-authored-by: Ann <a@b.example>",
    "homu": "Auto merge of #12 - ann:gifts, r=ben\n\nSell gift cards\n\nPeople ask for them.",
    "homu's roll-up": "Rollup merge of #12 - ann:master, r=ben,cora\n\nSell gift cards\n\nPeople ask for them.",
    "a submit queue": (
        "Merge pull request #12 from ann/gifts\n\nAutomatic merge from submit-queue.\n\nSell gift cards\n\n"
        "People ask for them."
    ),
    "a merge script": "Merge acme/app#12: Sell gift cards\n\nPeople ask for them.",
}


@pytest.mark.parametrize("read", [read_commit_message, read_merge])
@pytest.mark.parametrize("forge", WRAPPED)
def test_a_wrapper_leaves_the_title_the_description_and_the_number(forge, read):
    message = read(WRAPPED[forge])
    assert (message.title, message.body, message.pull_number) == ("Sell gift cards", "People ask for them.", 12)


@pytest.mark.parametrize(
    ("message", "title"),
    [
        ("[Merged by Bors] - Sell gift cards (#12)", "Sell gift cards (#12)"),
        ("Sell gift cards (backport #9) (#12)", "Sell gift cards (#12)"),
        ('Revert "Merged PR 12: Sell gift cards"', 'Revert "Sell gift cards"'),
        ("Merged in gifts (pull request #12)\n\nApproved-by: Ben", "Merged in gifts (pull request #12)"),
        ("Merge the two baskets\n\nThey were alike.", "Merge the two baskets"),
        ("Merged baskets into orders\n\nThey were alike.", "Merged baskets into orders"),
        ("Sell gift cards\nSigned-off-by: Ann <ann@acme.example>", "Sell gift cards"),
        ("Parse <!-- comments --> and Reviewed-by: lines", "Parse <!-- comments --> and Reviewed-by: lines"),
    ],
)
def test_a_commits_title(message, title):
    assert read_commit_message(message).title == title


@pytest.mark.parametrize(
    ("message", "said"),
    [
        ("Merge pull request #12 from ann/master\n\nfix: empty search", (12, "fix: empty search")),
        ("Merge pull request #12 from ann:search\n\nOrigin-RevId: 7331", (12, "")),
        (f"Merge pull request #12 in SHOP/app from search to master\n\n* commit '{SHA}':\n  wip", (12, "")),
        ("Merge pull request 12 from search into main", (12, "")),
        ("Merge branch 'search' into 'main'\n\nCloses #4\n\nSee merge request a/b!7", (7, "")),
        ("Merge branch 'search'", (None, "")),
        ("Merge branch 'search'\n\nAdd search", (None, "Add search")),
        ("Merge branch 'search'\n\n# Conflicts:\n#\tsearch.py", (None, "")),
        ('Merge "Add search" into main', (None, "Add search")),
        ("Add search", (None, "Add search")),
        ("merged upstream", (None, "")),
        ("Merge branch 'search'\n\nResolve the merge conflicts", (None, "")),
        ("Merge 'v1.4' into 'v1.5' (#12)", (12, "")),
        ("Merge pull request #12 from ann/search (at last!)\n\nAdd search", (12, "Add search")),
        ("Merge branch 'master' (early part) into search", None),
        ("Merge branch 'main' of example.test:a/b", None),
        ("Merge pull request #13 from acme/develop\n\nRelease", None),
        ("Merged in develop (pull request #13)\n\nRelease", None),
        ("Merge #12 #13\n\n12: One r=ben a=ann\n\n13: Two r=ben a=ann", None),
    ],
)
def test_a_merge_names_its_pull_request_and_title_only_where_it_has_one_topic(message, said):
    merge = read_merge(message)
    assert (merge and (merge.pull_number, merge.title)) == said


def test_comments_trailers_and_addresses_go_and_the_rest_stays():
    message = read_commit_message(
        "Retry\n\n<!-- Describe\nyour change -->\n## Why\nAsk ann.b+x@acme.example, or Ben <ben@localhost>.\x00\n"
        "Caused by: left-pad@1.3.0, icon@2x.png and git@host.example:a/b.\n\n* wip\n\n    Signed-off-by: Ann\n\n"
        "# Please enter the commit message\n# On branch main\n\n---------\n\n"
        "Co-authored-by: Ben <ben@acme.example>\nReviewed By: cora\nCc: Dan\n🤖 Generated with [Claude Code](https://x)"
    )
    assert (
        message.body
        == "## Why\nAsk …, or Ben. \nCaused by: left-pad@1.3.0, icon@2x.png and git@host.example:a/b.\n\n* wip"
    )


def test_a_long_body_is_cut_between_lines_and_its_last_trailers_still_count():
    message = read_commit_message("Import\n\n" + "A line about Ann Example.\n" * 1_000 + "\nRefs: SHOP-7")
    assert MOST_CHARACTERS - 30 < len(message.body) <= MOST_CHARACTERS and message.body.endswith("Example.")
    assert (message.cut, message.tickets) == (True, ("SHOP-7",))


@pytest.mark.parametrize(
    ("message", "tickets"),
    [
        ("SHOP-12 Add refunds", "SHOP-12"),
        ("[SHOP-12][A1-3] Add refunds (INT-70, AB#45)", "SHOP-12 A1-3 INT-70 AB#45"),
        ("fix(shop-12): round totals", "SHOP-12"),
        ("Add refunds\n\nUnlike SHOP-9, this is quick.\n\nCloses SHOP-12, SHOP-13", "SHOP-12 SHOP-13"),
        ("Add refunds\n\nJira: https://acme.example/browse/SHOP-12\nSHOP-14", "SHOP-12 SHOP-14"),
        ("Merged PR 3: Add refunds\n\nRelated work items: #45, #46", "AB#45 AB#46"),
        ("Merged in feature/SHOP-12_refunds (pull request #3)\n\nAdd refunds", "SHOP-12"),
        ("Merge pull request #3 from ann-77/ann/shop-12-refunds\n\nAdd refunds", "SHOP-12"),
        ("Merge pull request #3 from ann/SHOP-12-2fa\n\nAdd refunds", "SHOP-12"),
        ("Merge pull request #3 from ann/patch-12\n\nAdd refunds", ""),
        ("Merge pull request #3 from acme/dependabot/pip/flake-71\n\nBump flake", ""),
        ("Use UTF-8, SHA-256, ISO-8859-1, INT-8, RFC-9110, GLM-4.5, Q3-2026 and x86-64 for CVE-2024-1234", ""),
    ],
)
def test_tickets(message, tickets):
    assert " ".join(read_commit_message(message).tickets) == tickets


@pytest.mark.parametrize(
    ("message", "breaking"),
    [
        ("feat(api)!: drop v1", True),
        ("SHOP-12 feat!: drop v1", True),
        ("[BREAKING][api] Drop v1", True),
        ("Drop v1\n\nBREAKING CHANGE: clients must use v2", True),
        ("Drop v1\n\nBREAKING CHANGE: no client can use v1", True),
        ("Drop v1\n\n## Breaking changes\n\nClients must use v2.", True),
        ("Drop v1\n\nNote that this is a breaking\nchange for old clients.", True),
        ("Drop v1\n\nThis is not backwards compatible.", True),
        ("Drop v1\n\n- [ ] Bug fix\n- [x] Breaking change (fix that would cause existing use not to work)", True),
        ("Drop v1\n\n- [x] Bug fix (non-breaking change)\n- [ ] Breaking change (fix that would break)", False),
        ("Drop v1\n\n## Breaking changes\n\nNone", False),
        ("Drop v1\n\nBreaking changes: no", False),
        ("Drop v1\n\n## Breaking changes\n<!-- List them -->\n\n## Tests\nAll pass.", False),
        ("Drop v1\n\n## Breaking change\n- [ ] Yes\n- [x] No", False),
        ("Drop v1\n\nThis is not a breaking change.", False),
        ("Keep v1\n\nRemoving it would be a breaking change.", False),
        ("Adapt to a breaking change in the parser", False),
        ("Bump parser\n\n<details>\nBREAKING CHANGE: new options\n</details>", False),
        ("select!: poll fairly", False),
        ("Fix the line break after a non-breaking space", False),
        ("Improve word breaking: keep hyphens", False),
    ],
)
def test_breaking_changes(message, breaking):
    assert read_commit_message(message).breaking is breaking


@pytest.mark.parametrize(
    ("message", "security"),
    [
        ("security: check who owns the channel", True),
        ("fix(security): check the owner", True),
        ("Update tokio [SECURITY]", True),
        ("Update h2\n\nFixes GHSA-q6cp-qfwq-4gcv", True),
        ("Update zlib for CVE-2022-37434", True),
        ("Prevent XSS in the search box", True),
        ("Reject absolute URLs\n\nThis fixes a security issue.", True),
        ("Merge commit from fork\n\nFilter the header", True),
        ("修复登录漏洞", True),
        ("Add a security group for the database", False),
        ("Fix the security group's rules", False),
        ("Add a policy for reporting vulnerabilities", False),
        ("Remove the X-XSS-Protection header", False),
        ("Ignore RUSTSEC-2020-0159 in the audit", False),
        ("Fix dependency injection", False),
        ("Fix the prefix\n\nThis is not a security issue.", False),
    ],
)
def test_security_fixes(message, security):
    assert read_commit_message(message).security is security


@pytest.mark.parametrize(
    ("labels", "flags"),
    [
        (["Breaking change", "type: security"], (True, True)),
        (["semver-major"], (True, False)),
        (["non-breaking", "area/security"], (False, False)),
    ],
)
def test_labels_declare_both(labels, flags):
    message = read_description("Drop v1", "", labels, "")
    assert (message.breaking, message.security) == flags


def test_an_aside_hides_no_breaking_change_and_a_named_bypass_is_a_security_fix():
    assert is_breaking("Rework the spec", "This is (once again) a migration protocol-breaking change, so tests fail.")
    assert is_security_fix("http: fix the Windows backslash bypass", "")
    assert is_security_fix("http: mitigate slowloris with idle deadlines", "")
    assert not is_security_fix("cache: fix the bypass for small files", "")
