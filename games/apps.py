from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from .live.accounts import tell_workers
        from .log import bulk, projections
        from .players.changes import account_changed

        projections.register(bulk.INLINE_TABLES)
        account_changed.connect(tell_workers)
