"""Each way to get the Python package and the crate, from a folder outside the checkout."""

import shutil
import sys

import pytest

PLAY = """
import importlib.metadata, papan
assert papan.simulate("pacheh", 1).game(0).is_over and papan.Game("dam").observation().any()
print(sorted({package.name for package in importlib.metadata.distributions()} - {"pip", "setuptools"}))
for extra in ["openspiel", "pettingzoo"]:
    try:
        getattr(papan, extra)
    except ImportError as error:
        print(error)
"""

MAIN = """
use papan::{Game, Position, Rng};
fn main() {
    let (mut game, mut rng) = (Game::from_rules("dam").unwrap(), Rng::new(1));
    while let Some(action) = game.position().random_action(&mut rng) {
        game.apply(action).unwrap();
    }
    print!("{}", game.position().is_over());
}
"""


@pytest.fixture(scope="module")
def repository(root, run, tmp_path_factory):
    """The working tree as a repository of its own, so that uncommitted work is tested too."""
    copy = tmp_path_factory.mktemp("source") / "papan"
    built = shutil.ignore_patterns(".git", ".venv", "target", "build", ".*_cache", "__pycache__")
    shutil.copytree(root, copy, symlinks=True, ignore=built)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in [["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Test"]]:
        run("git", *command, cwd=copy)
    return copy


@pytest.fixture
def quick_build(root, run):
    """Settings for a build that checks what is packaged. Only the wheel needs to be optimised."""
    settings = {
        "CARGO_TARGET_DIR": root / "target/outside",
        "CARGO_PROFILE_DEV_DEBUG": 0,
        "CARGO_PROFILE_DEV_OPT_LEVEL": 0,
        "MATURIN_PEP517_ARGS": "--profile dev",
    }
    # The dependencies are shared. But an archive's files look old, so papan's own build must go.
    run("cargo", "clean", "--package", "papan", "--package", "papan-python", cwd=root, **settings)
    return settings


@pytest.mark.parametrize("way", ["wheel", "sdist", "git"])
def test_the_package_installs_in_a_clean_environment(
    way, root, repository, run, quick_build, tmp_path
):
    source = f"git+file://{repository}"
    if way != "git":
        command = {"wheel": ["build", "--release", "--locked"], "sdist": ["sdist"]}[way]
        run("maturin", *command, "--out", tmp_path / "dist", cwd=root)
        [source] = (tmp_path / "dist").iterdir()
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    python = tmp_path / "venv/bin/python"
    run(python, "-m", "pip", "install", "--no-cache-dir", source, cwd=tmp_path, **quick_build)
    packages, openspiel, pettingzoo = run(python, "-c", PLAY, cwd=tmp_path).splitlines()
    assert packages == "['numpy', 'papan', 'tqdm']"
    assert "papan[openspiel]" in openspiel
    assert "papan[pettingzoo]" in pettingzoo


def test_a_new_crate_depends_on_it_by_git_url(repository, run, quick_build, tmp_path):
    run("cargo", "init", "--name", "app", "--vcs", "none", cwd=tmp_path)
    run("cargo", "add", "papan", "--git", f"file://{repository}", cwd=tmp_path)
    (tmp_path / "src/main.rs").write_text(MAIN)
    assert run("cargo", "run", cwd=tmp_path, **quick_build) == "true"


def test_cargo_packages_the_crate(repository, run, quick_build):
    command = ["cargo", "package", "--locked", "--package", "papan"]
    run(*command, cwd=repository, **quick_build)
    assert {"README.md", "LICENSE-MIT"} <= set(run(*command, "--list", cwd=repository).split())
