import pytest

from profiles.authorship.symbols import Hit, Symbol, definition_lines, definitions, symbol_in


def found(line, path="src/a.py", name="settle"):
    return bool(definitions(Symbol(name, ""), [Hit(1, path, 1, line)]))


@pytest.mark.parametrize(
    "line",
    [
        "def settle(day):",
        "    async def settle(self):",
        "class settle:",
        "pub(crate) async fn settle<T>(day: T) {",
        "func (b *Books) settle(day int) error {",
        "export const settle = (day) => {",
        "  settle: async (day) => {",
        "  private settle(day: Day): void {",
        "    public static List<Batch> settle(Day day) throws IOException {",
        "int Books::settle(int day)",
        "settle = 3",
        "#define settle(x) x",
    ],
)
def test_a_definition_is_recognised_in_any_language(line):
    assert found(line)


@pytest.mark.parametrize(
    "line",
    [
        "    settle(day)",
        "    return settle(day)",
        "    total = settle(day)",
        "    settle = 3",
        "# def settle(day):",
        "from books import settle",
        "    if (settle(day)) {",
        "    await settle(day)",
        "def settle_all(settle):",
    ],
)
def test_a_use_is_not(line):
    assert not found(line)


def test_the_main_definition_is_in_the_product_and_of_the_owner_that_was_named():
    paths = ("tests/router.py", "src/cart.py", "src/router.py")
    hits = [Hit(1, path, 1, "    def handle(self):") for path in paths]
    assert [hit.path for hit in definitions(symbol_in("Router.handle()", surely=True), hits)] == list(paths[::-1])


def test_a_plain_word_is_a_name_only_where_that_is_allowed():
    assert (symbol_in("caching", surely=True), symbol_in("caching", surely=False)) == (None, Symbol("caching", ""))


@pytest.mark.parametrize(
    "text",
    [
        "def a(\n    day,\n):\n    one()\n\n    two()\n|\n\ndef b():",
        "fn a<T>()\nwhere\n    T: Send,\n{\n    one();\n}\n|\nfn b() {}",
    ],
)
def test_a_definition_ends_where_its_body_does(text):
    own = text.partition("|")[0]
    assert definition_lines(text.replace("|", "").split("\n"), 1) == range(own.count("\n"))
