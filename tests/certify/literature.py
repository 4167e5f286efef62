"""The rows of docs/literature.md: the arguments of each command, and the answer that the page gives."""

import re
import shlex
from pathlib import Path

_PAGE = (Path(__file__).parents[2] / "docs" / "literature.md").read_text("utf-8")
RESULTS = [
    (shlex.split(command), answer)
    for command, answer in re.findall(r"\| `((?:certify|solve) .*?)` \| `?(.*?)`? \|$", _PAGE, re.MULTILINE)
]
