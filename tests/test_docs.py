import importlib
import inspect
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("header", ["bgi", "conio", "stdio", "dos", "stdlib", "time"])
def test_the_reference_has_every_call(header):
    module = importlib.import_module(f"retro.{header}")
    calls = [name for name in module.__all__ if inspect.isfunction(getattr(module, name))]
    reference = (ROOT / "docs/reference.md").read_text("utf-8")
    assert calls and [name for name in calls if f"`{name}(" not in reference] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_porting_guide_shows_a_real_port_and_a_test_that_passes(retro, python, tmp_path):
    source, port, test = re.findall(
        r"```(?:c|python)\n(.*?)```", (ROOT / "docs/porting.md").read_text("utf-8"), re.S
    )
    (tmp_path / "house.c").write_text(source)
    (tmp_path / "test_house.py").write_text(test)
    retro("port", "house.c")
    assert (tmp_path / "house.py").read_text() == port
    assert python("-m", "pytest", "test_house.py").returncode == 0
