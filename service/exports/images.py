"""What the routes of pictures share. Unlike `plots`, this is quick to import."""

from genepool.service.runs.history import History

IMAGES = {"svg": "image/svg+xml", "png": "image/png"}


def title_of(history: History) -> str:
    return history.head.name or f"Run {history.head.id}"
