import pytest

from profiles.people.machines import is_machine
from tests.support.signatures import signature, signatures


@pytest.mark.parametrize(
    "text",
    [
        "bumper[bot] <1+bumper[bot]@users.noreply.github.com>",
        "Release Bot <release-bot@corp.test>",
        "DocsBot <docs@corp.test>",
        "widget-ci-robot <widget@corp.test>",
        "widget authors <no-reply@corp.test>",
        "Widget Contributor <noreply@corp.test>",
        "The Widget Team <widget@corp.test>",
        "GitHub Actions <actions@github.com>",
        "GitHub <noreply@github.com>",
        "Jenkins <jenkins@build.corp.test>",
        "CI <ci@corp.test>",
        "Widget CI <ci@corp.test>",
        "Build Server <builds@corp.test>",
        "Renovate <bot@renovateapp.com>",
        "i18n automation <runner@host.internal>",
        "sync <sync@widget.iam.gserviceaccount.com>",
        "Claude <noreply@anthropic.com>",
        "Lintly Fixer <fixer@lintly.test>",
        "scanlybot <badges@scanly.test>",
        "deploy-user <deploy@corp.test>",
        "Widgetry <noreply@widgetry.test>",
        "Gemini AI <ann+gemini@corp.test>",
        "Claude Opus 4.5 <assistant@corp.test>",
        "Copilot <175728472+Copilot@users.noreply.github.com>",
    ],
)
def test_machines_are_known(text):
    assert is_machine([signature(text)])


@pytest.mark.parametrize(
    "text",
    [
        "Ann Talbot <talbot@corp.test>",
        "abbot <abbot@corp.test>",
        "Yann Le Bot <yann.le.bot@corp.test>",
        "Jan Bot <jbot@corp.test>",
        "Ann Jenkins <jenkins@corp.test>",
        "Jenkins <ann.jenkins@corp.test>",
        "Ci Wen <wen.ci@corp.test>",
        "Wen Ci <wen@corp.test>",
        "Tom Badger <badger@corp.test>",
        "Abbot <info@abbot.test>",
        "RoBot3 <r3@home.test>",
        "TimeMachine <tm@home.test>",
        "Anderson and Sons <info@anderson.test>",
        "Steve Job <sj@corp.test>",
        "Claude Sample <claude@corp.test>",
        "Claude <claude@corp.test>",
        "Devin <devin@corp.test>",
        "Jules <jules@anthropic.com>",
        "Ann Example <ci@corp.test>",
        "Ann Example (aider) <ann@corp.test>",
        "Ann Example (Build Team) <ann@corp.test>",
        "root <root@localhost>",
        " <>",
    ],
)
def test_people_are_not_machines(text):
    assert not is_machine([signature(text)])


def test_one_human_signature_makes_a_person():
    assert not is_machine(signatures("Release Bot <bot@corp.test>", "Ann Example <ann@corp.test>"))
    assert not is_machine([signature("CI <ci@corp.test>", mapped=(("Ann Example", "ann@corp.test"),))])
