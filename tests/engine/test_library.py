"""The engine as docs/engine.md offers it."""

import re
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_example_prints_what_the_page_says_on_the_standard_library_alone():
    page = (ROOT / "docs/engine.md").read_text()
    code, output = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)
    # -S leaves out every installed package.
    run = subprocess.run([sys.executable, "-Sc", code], cwd=ROOT, capture_output=True, text=True)
    assert (run.stdout, run.stderr) == (output, "")


def test_type_checkers_are_told_to_read_its_annotations():
    assert files("engine").joinpath("py.typed").is_file()
