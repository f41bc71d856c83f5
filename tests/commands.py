"""Runs the `steplab` command in this process."""

import json

from viz.cli import main


def output(capsys, *arguments):
    assert main([str(argument) for argument in arguments]) == 0
    printed = capsys.readouterr()
    assert not printed.err
    return printed.out


def traced(capsys, *arguments):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    return json.loads(output(capsys, "trace", *arguments, "--format", "json"), parse_constant=refuse)


def refusal(capsys, *arguments):
    assert main([str(argument) for argument in arguments]) == 2
    printed = capsys.readouterr()
    assert not printed.out
    assert printed.err.startswith("steplab: ")
    return printed.err
