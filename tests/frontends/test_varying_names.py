"""`diff` and `explain` know the modules and names that only some releases have."""

from tests.support import msconform


def test_diff_lists_the_public_names_that_went():
    text = " ".join(msconform("diff", "2.4", "2.7").out.split())
    assert "ms_function (use mindspore.jit)" in text
    assert "mindspore.common.api:" not in text
    assert "mindspore.common.api:" in msconform("diff", "2.4", "2.7", "--all").out


def test_explain_says_when_a_name_went():
    for name in ("ms_function", "mindspore.common.api.ms_function", "ms.ms_function"):
        assert "it was removed in 2.6.0; use mindspore.jit" in msconform("explain", name).out
