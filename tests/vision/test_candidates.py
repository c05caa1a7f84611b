"""Which of the finder's proposals are read."""

import numpy as np

from cardedge.vision.candidates import merged, trust


def test_like_proposals_give_their_mean_and_one_of_another_size_is_kept():
    found = np.array([(100, 50, 0, -30), (104, 50, 0, -26), (101, 51, 0, -55), (300, 50, 0, -30)])
    heat = np.array([0.8, 0.8, 0.9, 0.2])
    tried, heats = merged(found, heat, np.array([0.8, 0.8, 0.5, 0.2]), most=2)
    assert np.allclose(tried, [(102, 50, 0, -28), found[2]])
    assert heats.tolist() == [0.8, 0.9]


def test_a_proposal_in_the_middle_of_the_finders_range_is_trusted_most():
    found = np.array([(0, 0, 0, size) for size in (12, 27, 60)])
    assert trust(found, np.array([0.9, 0.8, 0.9])).argmax() == 1
