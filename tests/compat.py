"""Check that the Rust API and the C header still offer all that an earlier commit did.

cargo install --locked cargo-semver-checks
python tests/compat.py COMMIT
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def declarations(header: str) -> set[str]:
    """Each constant, type and function, without its comments, layout and parameters' names."""
    code = re.sub(r"//.*|/\*[\s\S]*?\*/|extern \"C\" \{", "", header)
    constants = re.findall(r"^#define (?!PAPAN_VERSION).*\S", code, re.MULTILINE)
    code = re.sub(r"^#.*", "", code, flags=re.MULTILINE)
    code = re.sub(r"\w+(?=,|\);)(?<!void)", "", code)
    others = re.findall(r"(?:[^;{}]|\{[^}]*\})+;", code)
    return {" ".join(re.findall(r"\w+|\S", text)) for text in constants + others}


def main() -> int:
    parser = argparse.ArgumentParser(description="Compare the public surface with a commit's.")
    parser.add_argument("commit")
    commit = parser.parse_args().commit

    old = subprocess.check_output(["git", "show", f"{commit}:include/papan.h"], cwd=ROOT, text=True)
    lost = declarations(old) - declarations((ROOT / "include/papan.h").read_text())
    for declaration in sorted(lost):
        print(f"papan.h has changed or lost: {declaration}")
    print(f"papan.h: {len(declarations(old))} declarations checked, {len(lost)} broken", flush=True)

    # As a minor release, so that a new version number excuses nothing.
    options = ["--package", "papan", "--all-features", "--release-type", "minor"]
    rust = subprocess.call(["cargo", "semver-checks", *options, "--baseline-rev", commit], cwd=ROOT)
    return 1 if lost or rust else 0


if __name__ == "__main__":
    sys.exit(main())
