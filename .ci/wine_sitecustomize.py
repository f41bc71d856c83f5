"""Steps round what Wine 8 lacks. .ci/wine installs this in its Python; steplab itself knows nothing of Wine."""

import _winapi

del _winapi.CopyFile2  # shutil then copies in the ordinary way
