from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "replays.review"

    def ready(self) -> None:
        from games.log import projections

        from .projection import REVIEWS

        projections.register(REVIEWS)
