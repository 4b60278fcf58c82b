"""What the `hook run`s of several bundled dialects share."""
