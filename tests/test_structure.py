"""The shape of the source: imports run one way, private names stay at home, and kinds are objects."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path
from string import Formatter

import tdauc
from tdauc.crosscheck.targets import TARGETS
from tdauc.estimand.censoring.model import Censoring
from tdauc.estimand.measures.table import MEASURES
from tdauc.messages import catalogue

PACKAGE = Path(tdauc.__file__).parent
TREES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_bytes()
    )
    for path in PACKAGE.rglob("*.py")
}
# Named tuples have these, and other packages' objects the last ones.
PUBLIC_BY_CONVENTION = {"_replace", "_asdict", "_fields", "_make", "_repr_html_", "_auc_se"}


def nodes(tree, *kinds):
    return [node for node in ast.walk(tree) if isinstance(node, kinds)]


def imported(tree):
    """Wherever they stand: inside functions, and under TYPE_CHECKING."""
    for node in nodes(tree, ast.Import, ast.ImportFrom):
        for alias in node.names:
            name = alias.name if isinstance(node, ast.Import) else f"{node.module}.{alias.name}"
            yield name if name in TREES else name.rpartition(".")[0]


def test_no_file_imports_itself_by_any_path():
    graph = {module: set(imported(tree)) & set(TREES) for module, tree in TREES.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(TREES)  # raises CycleError


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in PUBLIC_BY_CONVENTION


def foreign_private_names(tree):
    """A subclass may not read what its base keeps private in another file, either."""
    own = {node.name for node in nodes(tree, ast.FunctionDef, ast.ClassDef)}
    stored = (node for node in nodes(tree, ast.Name, ast.Attribute) if isinstance(node.ctx, ast.Store))
    own |= {getattr(node, "attr", None) or node.id for node in stored}
    read = {node.attr for node in nodes(tree, ast.Attribute)} - own
    return set(filter(is_private, read | {alias.name for alias in nodes(tree, ast.alias)}))


def test_no_module_reads_the_private_names_of_another():
    assert foreign_private_names(ast.parse("from a import _b\nc._d\nself._e = self._e")) == {"_b", "_d"}
    assert {module: names for module, tree in TREES.items() if (names := foreign_private_names(tree))} == {}


def test_few_lines_compare_the_name_of_a_kind():
    kinds = {*MEASURES, *TARGETS, *(model.name for model in Censoring.__subclasses__())}
    lines = {
        (module, node.lineno)
        for module, tree in TREES.items()
        for node in nodes(tree, ast.Compare, ast.MatchValue)
        for side in ast.iter_child_nodes(node)
        for part in getattr(side, "elts", [side])
        if isinstance(part, ast.Constant) and part.value in kinds
    }
    assert len(lines) <= 10, sorted(lines)


def test_every_message_is_used():
    literals = {node.value for tree in TREES.values() for node in nodes(tree, ast.Constant)}
    assert set(catalogue()) - literals == set()


def test_each_code_stands_once():
    pages = [page.read_text("utf-8") for page in (PACKAGE / "messages").glob("*.toml")]
    assert sum(len(set(re.findall(r"^([\w-]+)\.", page, re.M))) for page in pages) == len(catalogue())


def test_every_message_is_a_code_with_the_values_that_it_needs():
    faults = []
    for module, tree in TREES.items():
        for call in nodes(tree, ast.Call):
            if getattr(call.func, "id", None) not in ("InputError", "UndefinedError", "Message", "BadCell"):
                continue
            code, given = call.args[0], {keyword.arg for keyword in call.keywords}
            if isinstance(code, ast.JoinedStr | ast.BinOp):
                faults.append((module, call.lineno, "a sentence"))
            elif isinstance(code, ast.Constant):
                templates = catalogue().get(code.value, {"text": "{no_such_code}"}).values()
                needed = {field[1] for text in templates for field in Formatter().parse(text)} - {None}
                if None not in given and needed - given:
                    faults.append((module, call.lineno, needed - given))
    assert faults == []
