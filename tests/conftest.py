import os

import pytest
from hypothesis import HealthCheck, settings

import tensorkit
from tensorkit import i18n
from tensorkit.core import devices

# TENSORKIT_EXAMPLES=100 makes the random tests a hundred times larger.
SCALE = int(os.environ.get("TENSORKIT_EXAMPLES", "1"))
settings.register_profile(
    "seeded",
    max_examples=400 * SCALE,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _fresh_library(monkeypatch):
    monkeypatch.setattr(i18n, "_chosen", "en")
    monkeypatch.setattr(devices, "simulating", False)
    monkeypatch.setattr(devices, "current_gpu", 0)
    tensorkit.cuda.transfers.clear()
    yield
    tensorkit.set_printoptions(profile="default")


@pytest.fixture
def torch():
    """Real PyTorch, from which every expected result comes."""
    library = pytest.importorskip("torch", reason="PyTorch is not installed: pip install torch==2.13.0")
    library.set_num_threads(1)
    yield library
    library.set_printoptions(profile="default")


@pytest.fixture(params=["tensorkit", "pytorch"])
def library(request):
    return tensorkit if request.param == "tensorkit" else request.getfixturevalue("torch")


@pytest.fixture(params=["cpu", "simulator", "cupy-double", pytest.param("gpu", marks=pytest.mark.gpu)])
def device(request, monkeypatch):
    """The name of a device, with each kind of memory behind it in turn."""
    if request.param == "simulator":
        monkeypatch.setattr(devices, "simulating", True)
    elif request.param == "cupy-double":
        request.getfixturevalue("cupy_double")
    elif request.param == "gpu" and not tensorkit.cuda.is_available():
        pytest.skip(f"no GPU ({devices.real_gpus()[1]})")
    return "cpu" if request.param == "cpu" else "cuda"


@pytest.fixture
def cupy_double():
    from .devices import cupy_double

    with cupy_double.installed() as cupy:
        yield cupy


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """In CI, everything but a GPU is installed, so a skip means that a test was lost."""
    report = yield
    if report.skipped and os.environ.get("CI") and not item.get_closest_marker("gpu"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr[2]}"
    return report
