import pytest

from nnfl_tui.ui.throttle import HELD, Throttle

LINK = 125_000  # bytes a second


@pytest.mark.parametrize(("size", "fewest_frames"), [(400, 90), (30_000, 8), (100_000, 1)])
def test_a_held_key_leaves_a_slow_link_under_a_second_behind(size, fewest_frames):
    throttle, drained, frames = Throttle(), 0.0, 0
    for now in (10 + press / 30 for press in range(90)):
        throttle.key_pressed(now)
        if not throttle.pause(size, now, animating=False):
            throttle.sent(size, now)
            drained, frames = max(drained, now) + size / LINK, frames + 1
    assert frames >= fewest_frames
    assert max(drained, now + HELD) + size / LINK - now < 1  # with the frame that ends the hold


def test_a_single_key_is_painted_at_once_but_an_animation_waits():
    throttle = Throttle()
    throttle.sent(1_000_000, 10.0)
    throttle.key_pressed(10.2)
    assert throttle.pause(1000, 10.2, animating=False) == 0
    assert throttle.pause(1000, 10.2, animating=True) > 0
