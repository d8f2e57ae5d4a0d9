"""Messages are found by their words, and nothing that is found depends on a secret."""

import random
import string

import pytest

from profiles.authorship.parsing import find_by_parsing
from profiles.authorship.targets import target_in

SEED = 22
LABELLED = [
    'PASSWORD = "{}"',
    "export const apiKey = '{}';",
    'const DB_PASS: &str = "{}";',
    'var signingKey string = "{}"',
    '#define WIFI_PASSWORD "{}"',
    'settings = {{"user": "app", "password": "{}"}}',
    'db.connect(host, password="{}")',
    'client.setSecret("{}");',
    'os.environ["PGPASSWORD"] = "{}"',
    'word = os.getenv("ADMIN_PASSWORD", "{}")',
    'word = os.getenv(\n    "ADMIN_PASSWORD",\n    "{}",\n)',
    'REQUIRED_PASSWORD = context.get("x", "{}")',
    'if (password === "{}") {{',
    'MNEMONIC = (\n    "x "\n    "{}"\n)',
    'String passphrase =\n"{}";',
    'SECRET = """\n{}\n"""',
    "const token = `\n{}\n`",
    'let seed_phrase = r#"\n{}\n"#;',
    "PASSWORD=$(cat <<END\n{}\nEND\n)",
    'CONFIG = """\npassword: {}\n"""',
    'CONFIG = """\npassword: |\n  {}\n"""',
    'dsn = "host=db user=app password={}"',
    "run(\"CREATE USER app PASSWORD '{}'\")",
    'body = "{{\\"password\\": \\"{}\\"}}"',
]
UNLABELLED = [
    'run("sign in to the service with {} today")',
    'raise ValueError("cannot reach postgres://app:{}@db/app from here")',
    'HEADERS = ["sent as a bearer {}"]',
    'SCRIPT = """\nsign in to the service with {} today\n"""',
]
ALPHABETS = [string.ascii_letters + string.digits + extra for extra in ("", "_", "-", "+/=", ".", "!#$%&*(),:;?@^")]
ALPHABETS += [string.ascii_lowercase, "äöüßéñж" + string.digits]
NOUNS = "maple river anchor velvet cobalt meadow falcon lantern pepper quartz saddle timber".split()  # noqa: SIM905


def found(topic, files, any_word=True):
    target = target_in(topic, any_word=any_word)
    if target is None:
        return []
    hits = target.choose([each for path, text in files.items() for each in target.find(1, path, text, find_by_parsing)])
    return [(hit.path, hit.line) for hit in hits]


def parsed_and_not(text):
    return {"app/a.py": text, "app/a.kt": text}


def random_key(chance):
    alphabet = chance.choice(ALPHABETS)
    ends = [letter for letter in alphabet if letter.isalnum()]
    return chance.choice(ends) + "".join(chance.choices(alphabet, k=chance.randint(8, 30))) + chance.choice(ends)


def another_like(chance, key):
    """A key with digits, letters and signs in the same places."""
    kinds = (string.digits, string.ascii_lowercase, string.ascii_uppercase)
    return "".join(next((chance.choice(kind) for kind in kinds if letter in kind), letter) for letter in key)


def guesses(chance, template, parts):
    """Questions with each part of a secret, alone and after some of the code that comes before it."""
    before = template.partition("{}")[0].replace("{{", "{").rpartition("\n")[2]
    for part in parts:
        yield part
        yield before + part
        yield before[chance.randint(0, len(before)) :] + part


def test_what_is_found_for_part_of_a_key_is_the_same_with_another_key_in_its_place():
    chance = random.Random(SEED)
    for template in LABELLED + UNLABELLED:
        for _ in range(4):
            key = random_key(chance)
            real, other = (parsed_and_not(template.format(each)) for each in (key, another_like(chance, key)))
            cuts = [at for at in range(1, len(key)) if not key[at].isalnum()][:3]
            cuts.append(chance.randrange(1, len(key)))
            parts = [part for cut in cuts for part in (key[:cut], key[cut:], key[1:cut])]
            for guess in guesses(chance, template, parts):
                assert found(guess, real) == found(guess, other), (real, guess)


def test_what_is_found_for_some_words_of_a_passphrase_is_the_same_with_another_in_its_place():
    chance = random.Random(SEED)
    for template in (*LABELLED, 'sign_in("admin", "{}")'):
        words = [*NOUNS, "the", "is", "class", "Type", "x1"] if template in LABELLED else NOUNS
        for _ in range(4):
            phrase = chance.sample(words, 6)
            real, other = (parsed_and_not(template.format(" ".join(each))) for each in (phrase, ["other"] * 6))
            parts = [" ".join(phrase[start:stop]) for start, stop in ((0, 1), (0, 3), (0, 5), (2, 5), (3, 6), (5, 6))]
            for guess in guesses(chance, template, parts):
                assert found(guess, real) == found(guess, other), (real, guess)


def test_part_of_a_key_in_running_text_is_no_definition():
    assert found("dPj9gDpJ", parsed_and_not(UNLABELLED[-1].format("dPj9gDpJ(rq!WOF3"))) == []


def test_a_line_that_assigns_a_secret_is_no_hit_for_a_message_but_still_defines_its_name():
    files = {"app/a.ts": "export const API_KEY = 'sk_live_51Habc'"}
    assert found("export const API_KEY = 'sk_live_51Habc'", files) == []
    assert found("API_KEY", files) == [("app/a.ts", 1)]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (
            'raise ValueError(f"Cannot close the batch {b!r}")',
            "ValueError: cannot close the batch 'b-17' from /srv/app",
        ),
        ('return fmt.Errorf("user %s does not exist", name)', "user bob does not exist"),
        ('bail!("job {id} failed with {e}")', "job failed with"),
        ('throw new Error("expected " + n + " columns in each row")', "expected 3 columns in each row"),
        ('fail("expected 2 arguments")', "expected 2 arguments"),
        ('var ErrInvalidToken = errors.New("token is not valid here")', "token is not valid here"),
        ('PASSWORD_TOO_SHORT = "Your password is too short"', "Your password is too short."),
        ('if not password: raise ValueError("bad password: it must be longer")', "it must be longer"),
        ('let key = keys.get(id).expect("no such key in the store");', "no such key in the store"),
        ('def check_password(word):\n    print("That is not the right one")', "that is not the right one"),
        ('password = "x"\nprint("Saved all of the settings")', "Saved all of the settings"),
        ("<p className={style}>You don’t have any disks</p>", "You don't have any disks"),
        ('log("Done.\\nNothing is left to do\\n")', "Nothing is left to do"),
        ('print("Die Straße ist U\u0308berfüllt")', "die strasse ist überfüllt"),
        ('status = "waiting until sunrise"', "waiting until sunrise"),
    ],
)
def test_a_message_is_found_with_or_without_its_values(code, message):
    assert found(message, {"app/a.py": code}) == [("app/a.py", code.count("\n") + 1)]


def test_the_line_that_is_most_like_a_message_is_chosen_and_the_product_comes_before_its_tests():
    files = {
        "tests/a.py": 'match = "cannot close the batch today"',
        "app/a.py": '# cannot close the batch today\nf("cannot close the batch")\nf("cannot close the batch today")',
    }
    assert found("Error: cannot close the batch today", files) == [("app/a.py", 3), ("tests/a.py", 1)]


def test_a_name_in_a_message_must_be_the_same():
    files = {"app/a.py": 'fail("min_size must be positive")\nfail("max_size must be positive")'}
    assert found("max_size must be positive", files) == [("app/a.py", 2)]
    assert found("max_si must be positive", files) == []
