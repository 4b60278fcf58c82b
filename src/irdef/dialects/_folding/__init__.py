"""What the folds and patterns of several bundled dialects share."""
