from django.apps import AppConfig
from django.db.models.signals import post_migrate


class AnalyticsConfig(AppConfig):
    name = "replays.analytics"

    def ready(self) -> None:
        from games.log import projections
        from piles_backend.server.services import tables_ready

        from .move_counts import MOVE_COUNTS
        from .schema.upkeep import update_views, update_views_if_migrated

        projections.register(MOVE_COUNTS)
        tables_ready.connect(update_views)
        post_migrate.connect(update_views_if_migrated, self)
