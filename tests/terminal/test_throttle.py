from nnfl_tui.ui.throttle import Throttle

LINK = 125_000  # bytes a second


def test_a_held_key_leaves_a_slow_link_under_a_second_behind():
    throttle, drained, frames = Throttle(), 0.0, 0
    for now in (10 + press / 30 for press in range(90)):
        throttle.key_pressed(now)
        if not throttle.pause(now, animating=False):
            throttle.sent(40_000, now)
            drained, frames = max(drained, now) + 40_000 / LINK, frames + 1
    assert frames > 3
    assert drained - now < 1


def test_a_single_key_is_painted_at_once_but_an_animation_waits():
    throttle = Throttle()
    throttle.sent(1_000_000, 10.0)
    throttle.key_pressed(10.2)
    assert throttle.pause(10.2, animating=False) == 0
    assert throttle.pause(10.2, animating=True) > 0
