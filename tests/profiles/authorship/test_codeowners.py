import pytest

from profiles.authorship.codeowners import MAX_RULES, TooManyRulesError, declarations, declared_owners

RULES = declarations("""
# Everything else
*                @acme/core
*.js             @ann ben@acme.example  # The front end
/docs/*          @acme/writers
billing/         @acme/billing
/billing/legacy
[Search] @acme/search
/search/
""")


@pytest.mark.parametrize(
    ("path", "owners"),
    [
        ("main.py", ("@acme/core",)),
        ("web/app.js", ("@ann", "ben@acme.example")),
        ("docs/a.md", ("@acme/writers",)),
        ("docs/deep/a.md", ("@acme/core",)),
        ("src/billing/tax/rates.js", ("@acme/billing",)),
        ("billing/legacy/old.py", ()),
        ("search/index.py", ("@acme/search",)),
    ],
)
def test_the_last_rule_that_fits_holds(path, owners):
    assert declared_owners(RULES, path) == owners


def test_a_file_with_too_many_rules_is_refused_rather_than_read_in_part():
    text = "".join(f"/part{number}/ @acme/team{number}\n" for number in range(MAX_RULES))
    assert declared_owners(declarations(f"# Owners\n{text}"), "part7/main.py") == ("@acme/team7",)
    with pytest.raises(TooManyRulesError, match="more than 30,000 rules"):
        declarations(f"{text}* @ann")
