"""A text to start one's own work from, printed or put in a new file."""

from pathlib import Path

from viz.engine.errors import InputError
from viz.files.atomic import replacing


def hand_over(text: str, output: str | None, suffix: str) -> None:
    if output is None:
        print(text, end="")
        return
    path, content = Path(output).expanduser(), text.encode()
    if path.suffix.lower() != suffix:
        raise InputError(f"The name of the output must end in {suffix}, and {output} does not.")
    with replacing(path) as temporary:
        if path.exists() and path.read_bytes() not in (b"", content):
            raise InputError(f"{path} already exists, and may hold your work. Choose another name, or delete it first.")
        temporary.write_bytes(content)
    print(f"Wrote {path}.")
