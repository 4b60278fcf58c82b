"""What `irdef.runtime.support` is made of."""
