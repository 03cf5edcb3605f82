from django.apps import AppConfig


class AnalyticsConfig(AppConfig):
    name = "replays.analytics"

    def ready(self) -> None:
        from games.log.bulk import games_stored

        from .tallies import tally_stored_games

        games_stored.connect(tally_stored_games)
