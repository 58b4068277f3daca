"""Tensors beside the libraries that students use with them."""

import matplotlib.pyplot as plt
import pytest

import tensorkit

from .harness import Outcome, assert_same_outcome, new_scope


@pytest.mark.parametrize(
    "source",
    [
        "len(plt.boxplot(torch.rand(100, 3))['boxes']), plt.hist(torch.rand(100, 1))[0].shape",
        "torch.ones(2).to_numpy",
        "torch.tensor(pd.Series([1.5, 2.5])), torch.LongTensor(pd.Series([12, 15]))",
        "torch.tensor([pd.Series([1, 2]), pd.Series([3, 4], index=[1, 0])])",
        "torch.tensor(pd.Series([1, 2], index=[0, 5]), dtype=torch.float32)",
        "torch.tensor(pd.Series([1, 2], index=[0, 5]))",
        "torch.tensor(pd.Series([1, 2], index=[3, 5]))",
        "torch.tensor(pd.DataFrame({'height': [1.7, 1.8]}))",
        "torch.arange(3)[pd.Series([2, 0])]",
    ],
)
def test_matplotlib_and_pandas(torch, source):
    pd = pytest.importorskip("pandas", reason="pandas is not installed: uv sync --group ci")
    plt.switch_backend("agg")
    wanted, got = (Outcome(source, new_scope(library, plt=plt, pd=pd)) for library in (torch, tensorkit))
    plt.close("all")
    assert_same_outcome(wanted, got)
