"""Each way to use the C library, from a folder outside the checkout."""

import re
import shutil
import subprocess
import sys

import pytest

RISCV = "riscv64gc-unknown-linux-gnu"
MUSL = "x86_64-unknown-linux-musl"
SONAME_PROJECT = """
cmake_minimum_required(VERSION 3.21)
project(app C)
add_subdirectory("{}" papan)
get_target_property(soname papan::papan IMPORTED_SONAME)
message(STATUS "soname ${{soname}}")
"""
PROJECT = """
cmake_minimum_required(VERSION 3.21)
project(app C CXX)
set(CMAKE_CXX_STANDARD 17)
{}
add_executable(in_c play_and_undo.c)
target_link_libraries(in_c papan::papan)
add_executable(in_cpp engine.cpp)
target_link_libraries(in_cpp papan::papan_static)
"""


@pytest.fixture(scope="module", autouse=True)
def unoptimised():
    """These tests check how the library is built, found and linked, and not its code."""
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {"OPT_LEVEL": "0", "LTO": "off", "CODEGEN_UNITS": "16"}.items():
            patch.setenv(f"CARGO_PROFILE_RELEASE_{name}", value)
        yield


@pytest.fixture(scope="module")
def prefix(root, run, tmp_path_factory):
    """An installed tree that has since been moved."""
    folder = tmp_path_factory.mktemp("installed")
    options = f"-DOPTIONS=-DPAPAN_CARGO_TARGET_DIR={root}/target/cmake"
    script = root / "ffi/install.cmake"
    run("cmake", "-DPREFIX=first", f"-DBUILD_DIR={folder}/build", options, "-P", script, cwd=folder)
    shutil.rmtree(folder / "build")
    return (folder / "first").rename(folder / "moved")


@pytest.mark.parametrize("way", ["find_package", "add_subdirectory"])
def test_a_cmake_project_builds_and_runs(way, root, prefix, run, tmp_path):
    shutil.copytree(root / "ffi/examples", tmp_path, dirs_exist_ok=True)
    line = {"find_package": "papan 0.1 REQUIRED", "add_subdirectory": f'"{root}" papan'}[way]
    (tmp_path / "CMakeLists.txt").write_text(PROJECT.format(f"{way}({line})"))
    settings = [f"-DCMAKE_PREFIX_PATH={prefix}", f"-DPAPAN_CARGO_TARGET_DIR={root}/target/cmake"]
    run("cmake", "-B", "build", "-G", "Ninja", *settings, cwd=tmp_path)
    # Cargo's own idea of the target must not matter.
    run("cmake", "--build", "build", cwd=tmp_path, CARGO_BUILD_TARGET=RISCV)
    assert run(tmp_path / "build/in_c").count("Undone to") == 5
    assert "Player 0 wins" in run(tmp_path / "build/in_cpp", "chongkak(rounds=1)", "3")


def test_pkg_config_gives_the_flags(root, prefix, run, tmp_path):
    shutil.copy(root / "ffi/examples/play_and_undo.c", tmp_path)
    command = "cc play_and_undo.c $(pkg-config --cflags --libs papan) && ./a.out"
    paths = {"PKG_CONFIG_PATH": prefix / "lib/pkgconfig", "LD_LIBRARY_PATH": prefix / "lib"}
    assert run("sh", "-c", command, cwd=tmp_path, **paths).count("Undone to") == 5


@pytest.mark.skipif(sys.platform != "linux", reason="macOS has no static programs")
def test_the_static_links_in_the_manual_need_no_library_to_run(root, prefix, run, tmp_path):
    shutil.copy(root / "ffi/examples/play_and_undo.c", tmp_path / "app.c")
    commands = re.findall("^cc .*", (root / "docs/c.md").read_text("utf-8"), re.MULTILINE)
    assert len(commands) == 2
    for command in commands:
        paths = {"PKG_CONFIG_PATH": prefix / "lib/pkgconfig"}
        assert run("sh", "-c", f"{command} && ./a.out", cwd=tmp_path, **paths).count("Undone") == 5


@pytest.mark.skipif(sys.platform != "linux", reason="the flags make Linux look like another system")
@pytest.mark.parametrize(
    ("settings", "printed"),
    [
        (["-DCMAKE_C_FLAGS=-D__ANDROID__"], r"built for \w+-linux-android"),
        (["-DCMAKE_C_FLAGS=-U__linux__"], "cannot tell one Rust target"),
        (["-DCMAKE_C_FLAGS=-U__linux__", f"-DPAPAN_CARGO_TARGET={RISCV}"], f"built for {RISCV}"),
        (["-DPAPAN_CARGO_TARGET=a-b-c"], "cannot build for a-b-c, so check PAPAN_CARGO_TARGET"),
    ],
)
def test_cmake_follows_the_compiler_or_stops(settings, printed, root, tmp_path):
    command = ["cmake", "-S", root, "-B", tmp_path, *settings]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert re.search(printed, done.stdout + done.stderr)
    assert (done.returncode == 0) == printed.startswith("built")


@pytest.mark.parametrize(
    ("target", "soname"),
    [("aarch64-apple-darwin", "@rpath/libpapan.1.dylib"), (MUSL, "libpapan.so.1")],
)
def test_cmake_knows_the_name_that_a_program_records(target, soname, root, run, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(SONAME_PROJECT.format(root))
    printed = run("cmake", "-B", "build", f"-DPAPAN_CARGO_TARGET={target}", cwd=tmp_path)
    assert f"-- soname {soname}\n" in printed


def test_cargo_is_told_how_to_make_a_shared_library_on_musl(root, run, tmp_path):
    settings = ["-G", "Ninja", f"-DPAPAN_CARGO_TARGET={MUSL}"]
    run("cmake", "-S", root, "-B", tmp_path, *settings, RUSTFLAGS="-Copt-level=2")
    [flags] = re.findall('"RUSTFLAGS=(.*?)"', run("ninja", "-t", "commands", cwd=tmp_path))
    assert flags.startswith("-Copt-level=2 ")
    (tmp_path / "papan.rs").touch()
    question = ["--print=file-names", "--crate-type=cdylib", f"--target={MUSL}", "papan.rs"]
    assert run("rustc", *question, *flags.split(), cwd=tmp_path) == "libpapan.so\n"


@pytest.mark.skipif(sys.platform != "linux", reason="it is about Linux distributions")
def test_a_distributions_own_name_for_the_target_is_used(root, run, tmp_path):
    host = run("rustc", "--print", "host-tuple").strip().replace("-unknown-", "-alpine-")
    for tool, answer in [("cargo", f"host: {host}"), ("rustc", tmp_path)]:
        (tmp_path / tool).write_text(f"#!/bin/sh\necho {answer}")
        (tmp_path / tool).chmod(0o755)
    printed = run("cmake", "-S", root, "-B", tmp_path / "build", f"-DPAPAN_CARGO={tmp_path}/cargo")
    assert f"built for {host}\n" in printed


@pytest.mark.skipif(sys.platform != "linux", reason="the flag makes Linux look like another system")
def test_the_install_script_passes_settings_on_and_forgets_them(root, tmp_path):
    (tmp_path / "my.cmake").write_text("set(CMAKE_C_FLAGS_INIT -U__linux__)")
    for setting, printed in [
        ("-DPAPAN_CARGO_TARGET=a-b-c", "cannot build for a-b-c"),
        ("-DCMAKE_TOOLCHAIN_FILE=my.cmake", "cannot tell one Rust target"),
    ]:
        command = ["cmake", "-DPREFIX=here", setting, "-P", root / "ffi/install.cmake"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode != 0
        assert printed in done.stderr


@pytest.mark.parametrize(("language", "compiler"), [("c", "cc"), ("cpp", "c++ -std=c++17")])
def test_the_code_in_the_manual_runs(language, compiler, root, prefix, run, tmp_path):
    pages = "".join(page.read_text("utf-8") for page in root.glob("docs/*.md"))
    programs = re.findall(f"^```{language}\n(.*?)^```", pages, re.DOTALL | re.MULTILINE)
    assert programs
    for program in programs:
        (tmp_path / f"app.{language}").write_text(program)
        command = f"{compiler} app.{language} $(pkg-config --cflags --libs papan) && ./a.out"
        paths = {"PKG_CONFIG_PATH": prefix / "lib/pkgconfig", "LD_LIBRARY_PATH": prefix / "lib"}
        run("sh", "-c", command, cwd=tmp_path, **paths)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads an ELF file")
def test_the_shared_library_has_a_soname_and_exports_just_the_header(prefix, run):
    library = prefix / "lib/libpapan.so"
    assert "soname: [libpapan.so.1]" in run("readelf", "--dynamic", library)
    exported = {
        line.split()[-1] for line in run("nm", "-D", "--defined-only", library).splitlines()
    }
    header = (prefix / "include/papan.h").read_text()
    assert exported == set(re.findall(r"^\w[\w *]*?(papan_\w+)\(", header, re.MULTILINE))
