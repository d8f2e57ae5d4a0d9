import pytest

from profiles.people.organisations import organisation_of


@pytest.mark.parametrize(
    ("email", "organisation"),
    [
        ("Ann@Example-Corp.com", "example-corp.com"),
        ("ann@mail.example-corp.co.uk", "example-corp.co.uk"),
        ("ann@eng.widgets.example", "widgets.example"),
        ("dev@example-corp.com", "example-corp.com"),
    ],
)
def test_an_organisation_is_the_registrable_domain(email, organisation):
    assert organisation_of(email) == organisation


@pytest.mark.parametrize(
    "domain",
    [
        "gmail.com",
        "vip.qq.com",
        "tuta.io",
        "users.noreply.github.com",
        "privaterelay.appleid.com",
        "example.com",
        "localhost",
        "laptop.local",
        "host.(none)",
        "ip-1.ec2.internal",
        "192.168.1.2",
        "co.uk",
        "lists.example-corp.com",
    ],
)
def test_free_mail_relays_and_computers_are_no_organisation(domain):
    assert organisation_of(f"ann@{domain}") is None


@pytest.mark.parametrize("email", ["", "ann", "@example-corp.com", "no-reply@example-corp.com", "git@github.com"])
def test_an_address_that_reaches_nobody_has_no_organisation(email):
    assert organisation_of(email) is None
