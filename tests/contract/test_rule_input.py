"""Rule files as people save them."""

import time

import pytest
from tests.support import msconform

from msconform.contract import rules
from msconform.errors import InputError
from msconform.files.reading import MAX_BYTES

RULE = """\
- id: mine.rule
  statement: Détermine.
  since: 2.10
  source: {tag: v2.4.0}
  cases:
    on:
      env: {HCCL_DETERMINISTIC: "true", TE_PARALLEL_COMPILER: "1"}
      steps:
        - call: set_context(deterministic="ON")
        - call: get_context("deterministic")
          returns: ON
"""


def load(tmp_path, content):
    path = tmp_path / "mine.yaml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return rules.load_file(path)


@pytest.mark.parametrize(
    "content",
    [
        RULE,
        "\ufeff" + RULE,
        RULE.replace("\n", "\r\n"),
        RULE.encode("utf-16"),
        f"---\n{RULE}...\n---\n",
        RULE.replace("\n", "  \n"),
    ],
    ids=["plain", "bom", "crlf", "utf-16", "document-markers", "trailing-spaces"],
)
def test_saved_forms_load_alike(tmp_path, content):
    (written,) = load(tmp_path, content)
    assert written.profiles() == ["2.10"]
    assert written.rule.statement == "Détermine."
    assert written.case("on", "2.10", "core").steps[-1].expected.returns == "ON"


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("  since: 2.10\n", "  since: 2.10\n  since: 2.4\n", 4, "repeated; it first stands on line 3"),
        ("2.10", "2.11", 3, "2.11 is no known release"),
        ("returns:", "retruns:", 11, "did you mean 'returns'"),
        ("returns: ON", "returns: None", 11, "write null"),
        ("returns: ON", "returns: ON\n          raises: ValueError", 10, "only one of returns"),
        ("returns: ON", "returns: {$pattern: '('}", 10, "no regular expression"),
        ("returns: ON", "returns: !!python/name:os.system x", 11, "tag .* is not supported"),
        ("returns: ON", "returns: *nothing", 11, "alias"),
        ("returns: ON", "returns: &self [*self]", 11, "no anchor that ends"),
        ('"1"}', "1}", 7, "quote it"),
        ('"ON")', "ON)", 9, "ON is not a literal"),
        ("      env:", "      files: {../out: text}\n      env:", 6, "leave the case's folder"),
        ("      env:", "      files: {out: {link: /etc}}\n      env:", 6, "leave the case's folder"),
        ("      env:", "      files: {a: text, a/b: text}\n      env:", 6, "a is not a folder"),
        ('"true"', "/etc", 6, "leave the case's folder"),
        ("      env:", "      until: 2.4\n      env:", 6, "belongs to no profile"),
        ("          returns: ON", "        - import: true", 6, "only the first step"),
        ("  cases:", "\tcases:", 5, "not valid YAML"),
        ("Détermine", "\x01", 2, "not valid YAML"),
        ("  source: {tag: v2.4.0}\n", "", 1, "'source' is a required"),
        ("returns: ON\n", "returns: ON\n---\n- more\n", 13, "second YAML document"),
        ("returns: ON\n", "returns: ON\n" + RULE, 12, "used twice"),
    ],
)
def test_a_mistake_is_named_with_file_and_line(tmp_path, old, new, line, cause):
    with pytest.raises(InputError, match=rf"mine\.yaml:{line}: .*{cause}"):
        load(tmp_path, RULE.replace(old, new))


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 35))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (RULE.encode("latin-1"), ":2: the file is not UTF-8"),
        (BOMB, "more than the limit of 200000 values"),
        ("[" * 100_000, "nest"),
        ("a: &a " + "[" * 30 + "]" * 30 + "\nb: " + "[" * 30 + "*a" + "]" * 30, "nested deeper"),
        ("#" * (MAX_BYTES + 1), "larger than the limit"),
    ],
    ids=["empty", "latin-1", "alias-bomb", "deep", "deep-by-alias", "large"],
)
def test_an_unusable_file_is_refused_quickly(tmp_path, content, cause):
    start = time.process_time()
    with pytest.raises(InputError, match=cause):
        load(tmp_path, content)
    assert time.process_time() - start < 2


def test_own_rules_join_the_run(workspace):
    workspace("rules/deep/mine.yml", RULE)
    finished = msconform("run", "--rules", "rules", "--profile", "2.10", "-k", "mine.")
    assert (finished.code, "1 pass" in finished.out) == (0, True)


@pytest.mark.parametrize(
    ("rule_id", "cause"),
    [("calls.several-keys", "is taken"), ("set_context.mode", "name of a function or key")],
)
def test_own_rules_cannot_take_a_bundled_id(workspace, rule_id, cause):
    workspace("rules/mine.yaml", RULE.replace("mine.rule", rule_id))
    finished = msconform("run", "--rules", "rules", "--profile", "2.10")
    assert (finished.code, cause in finished.err) == (2, True)


@pytest.mark.parametrize(
    "step",
    [
        "{call: set_context(mode=0, device_id=1), raises: ValueError}",
        '{call: set_context(jit_config={"jit_level": "O1"})}',
        'call: set_context(jit_config={"jit_level": "O1"})',
    ],
)
def test_a_call_that_yaml_takes_apart_must_be_quoted(workspace, step):
    head = "- id: a\n  statement: A.\n  source: {url: x}\n  cases:\n    a:\n      steps:\n"
    with pytest.raises(InputError, match=r"mine.yaml:7: .*quote the call"):
        rules.load_file(workspace("mine.yaml", f"{head}        - {step}\n"))


@pytest.mark.parametrize("name", ["build", "profile"])
def test_a_folder_can_have_the_name_of_a_field_that_holds_a_release(tmp_path, name):
    (written,) = load(tmp_path, RULE.replace("      env:", f"      files: {{{name}: null}}\n      env:"))
    assert written.case("on", "2.10", "core").files == {name: None}
