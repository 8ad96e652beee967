"""Builds Sightline's C library from this checkout, and puts it inside the package."""

import re
import shutil
import subprocess
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

CHECKOUT = Path(__file__).resolve().parents[3]
LIBRARY = "libsightline-c.so.1"


class BuildWithLibrary(build_py):
    def run(self) -> None:
        super().run()
        subprocess.run([CHECKOUT / "scripts/build", "sightline-c"], check=True)
        shutil.copy(CHECKOUT / "build/engine" / LIBRARY, Path(self.build_lib) / "sightline")


class NativeDistribution(Distribution):
    """Marks the wheel as being for this platform only."""

    def has_ext_modules(self) -> bool:
        return True


setup(
    version=re.findall(r"project\(Sightline VERSION (\S+)", (CHECKOUT / "CMakeLists.txt").read_text("utf-8"))[0],
    cmdclass={"build_py": BuildWithLibrary},
    distclass=NativeDistribution,
)
