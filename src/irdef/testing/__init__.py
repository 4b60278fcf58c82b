"""IR sampled from a spec, and checks of round trips and of passes."""

from ._passes import assert_same_behavior
from ._round_trip import assert_round_trips
from ._sampler import SampleError, Sampler

__all__ = ["SampleError", "Sampler", "assert_round_trips", "assert_same_behavior"]
