"""IR sampled from a spec, and round-trip checks."""

from ._round_trip import assert_round_trips
from ._sampler import SampleError, Sampler

__all__ = ["SampleError", "Sampler", "assert_round_trips"]
