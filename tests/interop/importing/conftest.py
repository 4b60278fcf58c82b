import shutil
import subprocess
from pathlib import Path

import pytest

INCLUDE = Path("/usr/lib/llvm-22/include")
SHOP = Path(__file__).with_name("shop")


@pytest.fixture(scope="session")
def tblgen():
    program = shutil.which("llvm-tblgen-22")
    if program is None or not (INCLUDE / "mlir/IR/OpBase.td").exists():
        pytest.skip("llvm-tblgen-22 and MLIR's .td files are not installed")
    return program


@pytest.fixture(scope="session")
def import_shop(tblgen, run_irdef):
    def run(folder, *files):
        files = files or [SHOP / "ShopOps.td"]
        return run_irdef("import", *files, "-I", SHOP / "include", "-I", INCLUDE, "-o", folder)

    return run


@pytest.fixture(scope="session")
def shop(import_shop, tmp_path_factory):
    folder = tmp_path_factory.mktemp("imported") / "store"
    done = import_shop(folder)
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture(scope="session")
def shop_json(tblgen, tmp_path_factory):
    path = tmp_path_factory.mktemp("dump") / "shop.json"
    folders = ["-I", SHOP / "include", "-I", INCLUDE]
    subprocess.run([tblgen, "--dump-json", *folders, SHOP / "ShopOps.td", "-o", path], check=True)
    return path


@pytest.fixture(scope="session")
def shop_sources():
    return SHOP
