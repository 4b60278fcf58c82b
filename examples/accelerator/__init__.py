"""Offload the layers of a JAX model to an int8 accelerator, with irdef."""
