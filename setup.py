"""Compiles every module under a `kernels` package; all else is in pyproject.toml.

GRIDSOLVE_KERNELS=TEXT builds only the kernels whose path holds TEXT.
GRIDSOLVE_SANITIZE=1 builds them with the address and undefined-behaviour sanitizers.
"""

import os
import platform
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# Memory-view support is compiled once, here, instead of into every kernel.
SHARED_RUNTIME = "gridsolve.grid.kernels._runtime"
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "auto_pickle": False,
}
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=undefined"]


def compiler_flags() -> dict[str, list[str]]:
    if sys.platform == "win32":
        return {"extra_compile_args": ["/O2", "/fp:precise"]}
    # No fused multiply-add: a seeded game must go the same way on every machine.
    flags = ["-O3", "-g0", "-ffp-contract=off"]
    if sys.platform == "linux" and platform.machine() == "x86_64":
        flags.append("-mpopcnt")  # NumPy's own wheels already require it.
    if os.environ.get("GRIDSOLVE_SANITIZE"):
        return {
            "extra_compile_args": [*flags, "-O1", "-g1", *SANITIZERS],
            "extra_link_args": SANITIZERS,
        }
    return {"extra_compile_args": flags}


def extensions() -> list[Extension]:
    wanted = os.environ.get("GRIDSOLVE_KERNELS", "")
    sources = {
        ".".join(path.with_suffix("").parts[1:]): path.as_posix()
        for path in sorted(Path("src").glob("gridsolve/**/kernels/[!_]*.py"))
        if wanted in path.as_posix()
    }
    sources[SHARED_RUNTIME] = "src/gridsolve/grid/kernels/_runtime.c"
    return [Extension(name, [source], **compiler_flags()) for name, source in sources.items()]


if __name__ == "__main__":
    setup(
        ext_modules=cythonize(
            extensions(),
            include_path=["src"],
            nthreads=os.cpu_count(),
            compiler_directives=DIRECTIVES,
            shared_utility_qualified_name=SHARED_RUNTIME,
        ),
        options={"build_ext": {"parallel": os.cpu_count()}},
    )
