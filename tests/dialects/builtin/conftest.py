import pytest

from irdef.runtime import Context


@pytest.fixture
def ctx():
    with Context(allow_unregistered=True) as context:
        yield context


@pytest.fixture(scope="session")
def run_mlir(mlir_opt):
    return lambda text, *flags: mlir_opt(text, "--allow-unregistered-dialect", *flags)
