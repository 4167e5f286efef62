import numpy as np
import pytest
from matplotlib.figure import Figure

from verify import Shrunk
from verify.report.plots.shrinkage import draw_shrinkage


def drawn(raw, parameter):
    raw, axes = np.array(raw, dtype=float), Figure().subplots()
    draw_shrinkage(axes, Shrunk(raw, raw + 2, raw, raw + 1, raw + 3), parameter)
    return axes


def test_each_group_has_its_point_and_its_interval():
    lines = {line.get_label(): line.get_xydata() for line in drawn([5, 0], "value").lines}
    assert lines["estimate"].tolist() == [[5, 7], [0, 2]]
    assert lines["95% posterior interval"][[0, 1, 3, 4]].tolist() == [[0, 1], [0, 3], [5, 6], [5, 8]]


@pytest.mark.parametrize(
    ("raw", "parameter", "scale"),
    [
        ([1, 50], "rate", "linear"),
        ([1, 1e4], "rate", "log"),
        ([0, 1, 1e4], "rate", "symlog"),
        ([1, 1e4], "value", "linear"),
    ],
)
def test_rates_that_span_decades_get_logarithmic_axes(raw, parameter, scale):
    axes = drawn(raw, parameter)
    assert axes.get_xscale() == axes.get_yscale() == scale
