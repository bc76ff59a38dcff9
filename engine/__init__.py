"""Evolution alone: no HTTP, SQL or clock."""

# Raise this whenever a seed would give another history.
ENGINE_VERSION = 1


def version() -> int:
    """For asking another process."""
    return ENGINE_VERSION
