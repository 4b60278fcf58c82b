import subprocess
import sys
import tarfile
from pathlib import Path

from irdef.diagnostics import Code


def test_the_sdist_holds_the_pages_of_findings_and_no_generated_dialect(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target=sdist", "--directory", tmp_path]
    subprocess.run(build, cwd=Path(__file__).parent.parent, check=True, capture_output=True)
    (archive,) = tmp_path.iterdir()
    with tarfile.open(archive) as packed:
        names = {name.partition("/")[2] for name in packed.getnames()}
    for folder in ("src/irdef/diagnostics/pages", "docs/findings"):
        assert {f"{folder}/{code.value}.md" for code in Code} <= names
    assert {"hatch_build.py", "src/irdef/dialects/arith/arith.irdef"} <= names
    assert "src/irdef/dialects/arith/__init__.py" not in names
