"""Definitions are found with their owner and their lines, by a parser or else by text."""

import pytest

from profiles.authorship.parsing import find_by_parsing
from profiles.authorship.symbols import Symbol, symbol_in
from profiles.authorship.targets import target_in

FILES = {
    "shop/books.py": """\
LIMIT = 3
class Till:
    def settle(self): ...
class Books:
    @overload
    def settle(self, day: int): ...
    @logged
    def settle(self, day):
        text = '''
def quoted(): pass
'''
        local = 3
    # More to come.
""",
    "web/Form.tsx": """\
export const Field = ({
  name,
}: Props) => {
  const local = 3
  return <b>{name}</b>
}
export const Input = forwardRef((props, ref) => {
  return <input />
})
type Props = {
  name: string
}
class Cart {
  add = () => {
  }
  #total() {}
}
export const api = {
  add() {},
}
""",
    "web/old.js": "Queue.prototype.add = function () {\n}\nclass Stack {\n  add = () => {\n  }\n}\n",
    "srv/server.go": """\
package relay
func (c Client) Close() {}
func (s *Server[T]) Close() error {
\treturn nil
}
const (
\tMaxPeers = 3
)
func Run() {}
""",
    "src/net.rs": """\
impl Other {
    pub fn new() {}
}
impl<'a, C: Context> Builder<'a, C> {
    /// Starts one.
    pub fn new(
    ) -> Self {
    }
    cfg_rt! {
        pub fn start(&self) {
        }
    }
}
impl fmt::Display for &net::Other {
    fn fmt(&self) {}
}
pub const MAX_HOPS: u8 = 3;
""",
    "src/Bank.java": "class Bank {\n  @Override\n  void open() {\n  }\n  enum Kind { A;\n    void open() {}\n  }\n}\n",
    "src/pool.h": "struct pool;\nchar *pool_get(struct pool *);\nclass API Disk {\n public:\n  int Sync() {\n  }\n};",
    "src/pool.c": "#define POOL_MAX 3\nstruct pool {\n  int n;\n};\nstatic char *\npool_get(struct pool *p)\n{\n}\n",
    "src/log.cc": "int Other::Sync() {}\ntemplate <class T>\nint db::Log<T>::Sync() {\n}\n",
    "src/Shop.cs": "namespace Acme;\nclass Shop {\n  public int Count { get; }\n  void Open()\n  {\n  }\n}\n",
    "lib/user.rb": "module Auth\n  class User\n    def valid?\n    end\n    def self.find\n    end\n  end\nend\n",
    "app/Door.kt": "class Gate {\n    fun lock() {}\n}\nclass Door {\n    fun lock() {\n        turn()\n    }\n}\n",
}


def search(topic, files=FILES):
    target = target_in(topic, any_word=True)
    return target.choose([each for path, text in files.items() for each in target.find(1, path, text, find_by_parsing)])


@pytest.mark.parametrize(
    ("topic", "places"),
    [
        ("Books.settle", ["books.py:8-12", "books.py:6-6"]),
        ("shop.books.LIMIT", ["books.py:1-1"]),
        ("Field", ["Form.tsx:1-6"]),
        ("Input", ["Form.tsx:7-9"]),
        ("Props", ["Form.tsx:10-12"]),
        ("Cart.add", ["Form.tsx:14-15"]),
        ("Cart.#total", ["Form.tsx:16-16"]),
        ("api.add()", ["Form.tsx:19-19"]),
        ("Queue.prototype.add", ["old.js:1-2"]),
        ("Stack#add", ["old.js:4-5"]),
        ("(*Server).Close", ["server.go:3-5"]),
        ("relay.(*Server[T]).Close", ["server.go:3-5"]),
        ("MaxPeers", ["server.go:7-7"]),
        ("relay.Run", ["server.go:9-9"]),
        ("Builder::new", ["net.rs:6-8"]),
        ("Builder<C>::start", ["net.rs:10-11"]),
        ("Other::fmt", ["net.rs:15-15"]),
        ("net::MAX_HOPS", ["net.rs:17-17"]),
        ("Bank.open", ["Bank.java:2-4"]),
        ("pool_get", ["pool.c:5-8", "pool.h:2-2"]),
        ("pool", ["pool.c:2-4"]),
        ("POOL_MAX", ["pool.c:1-1"]),
        ("Log::Sync", ["log.cc:2-4"]),
        ("Disk::Sync", ["pool.h:5-6"]),
        ("Disk", ["pool.h:3-7"]),
        ("Acme.Shop.Open", ["Shop.cs:4-6"]),
        ("Shop.Count", ["Shop.cs:3-3"]),
        ("User#valid?", ["user.rb:3-4"]),
        ("Auth::User.find", ["user.rb:5-6"]),
        ("Door.lock", ["Door.kt:5-7"]),
    ],
)
def test_a_name_is_found_with_its_lines_and_only_in_the_type_that_was_named(topic, places):
    found = [(hit.path.rpartition("/")[2], hit.definition) for hit in search(topic)]
    assert [f"{name}:{each.first_line}-{each.last_line}" for name, each in found] == places


@pytest.mark.parametrize("topic", ["local", "quoted", "turn", "name", "Builder::fmt", "Server.Run", "Bank.lock"])
def test_a_use_a_local_variable_and_another_types_member_are_not_found(topic):
    assert search(topic) == []


def test_only_what_was_not_parsed_is_marked_as_found_by_text():
    assert [search(topic)[0].definition.by_text for topic in ("Door.lock", "Bank.open")] == [True, False]


@pytest.mark.parametrize(
    ("path", "line"),
    [
        ("a.swift", "public func settle(day: Day) -> Int {"),
        ("a.php", "    private function settle($day) {"),
        ("a.dart", "  Future<void> settle(Day day) async {"),
        ("a.sh", "settle() {"),
        ("a.vue", "  settle: async (day) => {"),
        ("a.scala", "val settle = 3"),
    ],
)
def test_a_definition_in_another_language_is_found_by_text(path, line):
    assert search("settle", {path: line})


def test_the_main_definition_is_in_the_product_and_in_the_module_that_was_named():
    paths = ("tests/router.py", "examples/router.py", "web/router.py", "api/router.py")
    files = dict.fromkeys(paths, "class Router:\n    def handle(self): ...\n")
    assert [hit.path for hit in search("Router.handle()", files)] == list(paths[::-1])
    assert search("web.Router.handle", files)[0].path == "web/router.py"


def test_a_plain_word_is_a_name_only_where_that_is_allowed():
    assert (symbol_in("caching", surely=True), symbol_in("caching", surely=False)) == (None, Symbol("caching", ""))
