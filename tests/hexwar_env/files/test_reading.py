import pytest

from hexwar_env.core.limits import MAX_FILE_BYTES
from hexwar_env.files.document import locate
from hexwar_env.files.reading import read_yaml
from tests.documents import refusal, save


def read(folder, content):
    data, problems = read_yaml(save(folder, content))
    problems.raise_any()
    return data


def test_scalars_stay_text_except_null(tmp_path):
    data = read(tmp_path, "no: on\n007: 1:30\nday: 2020-01-01\nnull: ~\nblank:\nquoted: 'null'")
    assert data == {
        "no": "on",
        "007": "1:30",
        "day": "2020-01-01",
        "null": None,
        "blank": None,
        "quoted": "null",
    }


def test_every_key_item_and_drawn_row_knows_its_line(tmp_path):
    data = read(tmp_path, "a:\n  - x\n  - B: 1\nrows: |\n  ..\n\n  ..\n")
    lines = [
        locate(data, path).line for path in [("a",), ("a", 0), ("a", 1, "b"), ("a", 1, "c"), ("rows", 1)]
    ]
    assert lines == [1, 2, 3, 3, 7]


def test_merge_key_keeps_the_order_of_the_base(tmp_path):
    data = read(tmp_path, "a: &base {core: 1, arm: 2}\nb: {arm: 3, <<: *base}")
    assert list(data["b"].items()) == [("core", "1"), ("arm", "3")]


def test_a_closing_document_marker_is_harmless(tmp_path):
    assert read(tmp_path, "---\na: 1\n---\n") == {"a": "1"}


ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("a: 1\nb: 2\na: 3", "yard.yaml:3: a: repeated key (first on line 1)"),
        ("a:\n\tb: 1", "indent with spaces, not tabs"),
        ("a: [1, 2\nb: 3", "from line 1; check that every bracket is closed"),
        ("a: 1\n---\nb: 2", "yard.yaml:3: a second document"),
        ("a: !!python/object/apply:os.getcwd []", "is not allowed"),
        ("a: &loop [*loop]", "has no anchor above it"),
        ("? [a]\n: 1", "a key must be a plain word"),
        ("a: {<<: 3}", "`<<` takes a mapping"),
        ("", "found nothing"),
        ("```yaml\na: 1\n```", "yard.yaml:1: starts with a Markdown fence"),
        ("- a", "found a list"),
        ("a: 1\nb: café au lait".encode("latin-1"), "yard.yaml:2: not readable as text"),
        pytest.param("#" * (MAX_FILE_BYTES + 1), "limit of 2 MB", id="large"),
        pytest.param("a: " + "[" * 100_000, "limit of 20 levels", id="deep"),
        pytest.param(ALIAS_BOMB, "limit of 50,000 values", id="aliases"),
        pytest.param(f"a: &a {'x' * 10**6}\nb: [{'*a,' * 9}]", "limit of 50,000 values", id="long aliases"),
    ],
)
def test_unreadable_files_are_refused(tmp_path, content, expected):
    assert expected in refusal(read, tmp_path, content)


def test_messages_cannot_drive_the_terminal(tmp_path):
    message = refusal(read, tmp_path, '"\\e[2J": 1\n"\\e[2J": 2')
    assert "\x1b" not in message
    assert "\\x1b[2J" in message
