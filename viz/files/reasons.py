"""Why a file could not be read or written, in words to end a sentence with."""

import sys
from pathlib import Path


def reason_for(error: OSError) -> str:
    if isinstance(error, FileNotFoundError):  # which Windows says in several ways
        return "no such file or directory"
    return (error.strerror or str(error)).lower()


def reason_for_file(error: OSError) -> str:
    """Of a file that exists. Windows refuses one that is open elsewhere in the same words as one that is forbidden."""
    if isinstance(error, PermissionError) and sys.platform == "win32":
        if error.filename and Path(error.filename).is_dir():
            return "it is a folder"
        return "another program, such as Excel, may have it open. Close it there, and try again"
    return reason_for(error)
