import numpy as np
import pytest

from trueink.tasks.three_d.camera import Camera, to_ground

CAMERA = Camera((3, 4), 40, 0, 30, 1200, (500, 400))


def test_the_target_is_central_and_a_metre_there_has_the_focal_scale():
    assert CAMERA.project([(3, 4), (4, 4)]) == pytest.approx(np.array([(500, 400), (530, 400)]))
    assert CAMERA.eye[2] == pytest.approx(20)


def test_north_and_up_both_rise_in_the_image_and_far_things_shrink():
    assert CAMERA.project((3, 14))[1] < 400 and CAMERA.project((3, 4, 2))[1] < 400
    assert 500 < CAMERA.project((4, 24))[0] < 530


def test_the_homography_takes_pixels_back_to_the_ground():
    camera, points = Camera((3, 4), 40, -25, 33, 1200, (500, 400)), np.array([(0, 0), (-9, 12.5), (7, -3)])
    assert to_ground(camera.homography, camera.project(points)) == pytest.approx(points)
    assert camera.with_origin_at((220, 510)).project((0, 0)) == pytest.approx((220, 510))
