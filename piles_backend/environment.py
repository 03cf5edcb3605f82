import os


def variable(name: str) -> str:
    """An environment variable without stray spaces or line ends. Unset and blank are the same."""
    return os.environ.get(name, "").strip()
