"""Speed against peers. Each module has a `measure()` that yields rows; see `__main__`."""
