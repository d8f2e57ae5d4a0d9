"""From a node that a tag query found to the definition that it stands for: its lines, its owner and its form.

The tables hold the types of node of all the grammars, which use different names for different things.
"""

import re
from collections.abc import Sequence

from tree_sitter import Node

from profiles.authorship.symbols import CodeDefinition, Form
from profiles.text import word_set

_SPECIFIERS = word_set("class_specifier struct_specifier union_specifier enum_specifier")
_TYPES = _SPECIFIERS | word_set(
    "class class_definition class_declaration abstract_class_declaration interface_declaration enum_declaration"
    " record_declaration struct_declaration annotation_type_declaration type_spec trait_item struct_item enum_item"
    " union_item module"
)
_MODULES = word_set("mod_item namespace_definition namespace_declaration internal_module")
_FUNCTIONS = word_set(
    "function_definition function_declaration generator_function_declaration function_expression generator_function"
    " arrow_function method_definition method_declaration constructor_declaration function_item func_literal method"
    " singleton_method lambda_expression"
)
_PACKAGES = word_set("package_clause package_declaration file_scoped_namespace_declaration")
_SIGNATURES = word_set(
    "function_signature method_signature abstract_method_signature function_signature_item method_elem declaration"
    " field_declaration function_declarator"
)
_MAY_LACK_A_BODY = word_set("method_declaration function_declaration function_definition mod_item")
_AROUND_A_DECLARATOR = word_set("function_declarator pointer_declarator reference_declarator attributed_declarator")
_QUALIFIER_FIELDS = {"qualified_identifier": "scope", "scope_resolution": "scope", "member_expression": "object"}
_NO_OWNERS = word_set("this exports window globalThis")
_WORD = re.compile(r"[\w$]+")
_LONGEST_TYPE = 500


def definition_at(root: Node, node: Node, name: Node, tag: str) -> CodeDefinition | None:
    """Describes a match of a tag query. It returns None for a local variable, and for a mere mention of a type."""
    if _only_mentions_a_type(node, tag):
        return None
    path = _path_to(root, name)
    depth = _depth_of_whole(path, node)
    whole = path[depth]
    around = path[:depth]
    form = _form_of(whole, around, tag)
    if any(_is_function(each) for each in around):
        if form is not Form.BODY:
            return None
        form = Form.LOCAL
    owner, modules = _owner_and_modules(around)
    if qualifier := _qualifier_of(whole, path[-2]):
        modules.append(owner)
        owner = qualifier
    start = around[-1] if around and around[-1].type == "template_declaration" else whole
    return CodeDefinition(
        line=name.start_point[0] + 1,
        first_line=start.start_point[0] + 1,
        last_line=_last_line(whole),
        form=form,
        owner=owner,
        modules=(*_package_of(root), *modules),
    )


def text_of(node: Node | None) -> str:
    """Returns the start of a node's source."""
    if node is None:
        return ""
    source = node.text or b""
    return source[:_LONGEST_TYPE].decode(errors="replace")


def _only_mentions_a_type(node: Node, tag: str) -> bool:
    """Says whether the node names a type without defining it, as `enum colour c;` and `class Later;` do."""
    if node.type in _SPECIFIERS:
        return node.child_by_field_name("body") is None
    return node.type == "singleton_class" or (node.type == "declaration" and tag == "class")


def _path_to(root: Node, target: Node) -> list[Node]:
    """Returns the nodes from the root down to the target. Asking each for its parent would take quadratic time."""
    path = [root]
    while path[-1] != target:
        child = path[-1].child_with_descendant(target)
        if child is None:
            break
        path.append(child)
    return path


def _depth_of_whole(path: Sequence[Node], node: Node) -> int:
    """Finds the whole definition in the path. In C and C++, the query matches only a function's declarator."""
    depth = path.index(node)
    while path[depth].type in _AROUND_A_DECLARATOR and depth > 1 and path[depth - 1].type != "ERROR":
        depth -= 1
    return depth


def _form_of(whole: Node, around: Sequence[Node], tag: str) -> Form:
    if tag == "field":
        return Form.FIELD
    if tag == "constant":
        is_import = text_of(whole.child_by_field_name("value")).startswith("require(")
        return Form.DECLARATION if is_import else Form.VALUE
    if whole.type in _SIGNATURES or (whole.type in _MAY_LACK_A_BODY and whole.child_by_field_name("body") is None):
        return Form.DECLARATION
    if around and around[-1].type == "decorated_definition":
        decorators = [text_of(each) for each in around[-1].children if each.type == "decorator"]
        if any(each.endswith(("@overload", ".overload")) for each in decorators):
            return Form.DECLARATION
    return Form.BODY


def _is_function(node: Node) -> bool:
    """Says whether the node is a function. C++'s grammar wrongly takes `class EXPORT Name {` for one."""
    return node.type in _FUNCTIONS and not _exported_class(node)


def _exported_class(node: Node) -> str:
    """Returns the name of a class that was taken for a function, or nothing."""
    if node.type != "function_definition":
        return ""
    declarator = node.child_by_field_name("declarator")
    return text_of(declarator) if declarator and declarator.type == "identifier" else ""


def _owner_and_modules(around: Sequence[Node]) -> tuple[str, list[str]]:
    """Returns the innermost type or function, and the other names that enclose a definition."""
    owner = ""
    modules = []
    for node in around:
        if node.type in _MODULES:
            modules += [owner, *_WORD.findall(text_of(node.child_by_field_name("name")))]
            owner = ""
        elif name := _name_as_owner(node):
            modules.append(owner)
            owner = name
    return owner, [module for module in modules if module]


def _name_as_owner(node: Node) -> str:
    """Returns the name by which a node owns what is inside it, or nothing."""
    if node.type == "impl_item":
        return _type_name(node.child_by_field_name("type")) or "impl"
    if node.type == "variable_declarator":  # It holds an object with methods, or a function.
        return _type_name(node.child_by_field_name("name"))
    if node.type == "object_creation_expression":  # Java's anonymous class.
        return _type_name(node.child_by_field_name("type"))
    if node.type == "type_definition":
        return _type_name(node.child_by_field_name("declarator"))
    if node.type in _TYPES or node.type in _FUNCTIONS:
        return _type_name(node.child_by_field_name("name")) or _exported_class(node)
    return ""


def _qualifier_of(whole: Node, around_name: Node) -> str:
    """Returns the owner that a definition names itself, as in `Books::settle` and `func (b *Books) settle`."""
    qualifier = whole.child_by_field_name("receiver")
    if around_name.type in _QUALIFIER_FIELDS:
        qualifier = around_name.child_by_field_name(_QUALIFIER_FIELDS[around_name.type])
    name = _type_name(qualifier)
    return "" if name in _NO_OWNERS else name


def _type_name(node: Node | None) -> str:
    """Returns `Books` for `&'a mut shop::Books<T>`, `(b *Books[T])` and `Books.prototype`."""
    text = text_of(node).partition("<")[0].partition("[")[0].removesuffix(".prototype")
    words = _WORD.findall(text)
    return words[-1] if words else ""


def _package_of(root: Node) -> list[str]:
    """Returns the words of the package or namespace that the top of a file declares."""
    for child in root.children:
        if child.type in _PACKAGES:
            return _WORD.findall(text_of(child))[1:]
        if "comment" not in child.type and child.type != "using_directive":
            break
    return []


def _last_line(node: Node) -> int:
    """Returns the line of the last token. Python's grammar counts the comments after a body as part of it."""
    while code := [child for child in node.children if child.type != "comment"]:
        if code[-1].end_byte < node.end_byte and code[-1] == node.children[-1]:
            break  # The node ends in text that has no node of its own.
        node = code[-1]
    row, column = node.end_point
    return row + 1 if column else row
