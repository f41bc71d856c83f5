"""The examples in the manual run, and print what it says that they print."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from viz.cli import main
from viz.runs.exercises import exercises

DOCS = Path(__file__).parent.parent / "docs"
PAGES = {page.name: page.read_text(encoding="utf-8") for page in sorted(DOCS.rglob("*.md"))}


@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if ">>> " in text])
def test_python_examples(name):
    examples = doctest.DocTestParser().get_doctest(PAGES[name], {}, name, name, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried
    assert not failed


def test_the_commands_for_your_own_code(qapp, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    commands = re.findall(r"(?:^|`)steplab ((?:code|trace|export) [^`\n]*)", PAGES["your-code.md"], re.MULTILINE)
    for command in commands:
        assert main(shlex.split(command)) == 0, command
    assert Path("mine.png").stat().st_size
    assert {command.split()[-1] for command in commands if "--exercise" in command} == set(exercises())
