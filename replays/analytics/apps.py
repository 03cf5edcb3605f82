from django.apps import AppConfig
from django.db.models.signals import post_migrate


class AnalyticsConfig(AppConfig):
    name = "replays.analytics"

    def ready(self) -> None:
        from games.log.bulk import games_stored
        from piles_backend.services import tables_ready

        from .schema.upkeep import update_views, update_views_if_migrated
        from .tallies import tally_stored_games

        games_stored.connect(tally_stored_games)
        tables_ready.connect(update_views)
        post_migrate.connect(update_views_if_migrated, self)
