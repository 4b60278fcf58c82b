"""The meanings of ops at run time: what folding and the interpreter share."""
