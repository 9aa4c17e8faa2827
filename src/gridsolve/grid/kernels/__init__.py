"""What every kernel shares."""


def require_compiled(compiled: bool, module: str) -> None:
    """Refuse to run a kernel as plain Python, where it would be a thousand times slower."""
    if not compiled:
        raise ImportError(f"{module} is not compiled: install gridsolve with pip, or run `make`")
