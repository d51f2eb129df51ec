"""The Python in the README, the docs and the notebooks, run from top to bottom."""

import doctest
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import papan

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(
        f"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_the_code_of_a_page_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(compile("\n".join(blocks(page, "python")), page, "exec"), {})  # noqa: S102


def test_the_saved_game_in_the_manual_loads():
    [record] = blocks(ROOT / "docs/formats.md", "json")
    assert papan.Game.from_json(record).history == ["a1xc3", "c3xe5"]


def test_the_docstring_runs():
    assert doctest.testmod(papan) == (0, 4)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub("```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [heading.replace(" ", "-") for heading in headings], anchor


@pytest.mark.parametrize(("name", "picture"), [("tour", "image/svg+xml"), ("study", "image/png")])
def test_a_notebook_runs_and_draws(name, picture, tmp_path):
    notebook = nbformat.read(ROOT / f"python/examples/{name}.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum(picture in output.get("data", {}) for output in outputs) >= 4
