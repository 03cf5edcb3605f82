from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from .accounts.changes import account_changed
        from .live.accounts import tell_workers
        from .log import bulk, projections

        projections.register(bulk.INLINE_TABLES)
        account_changed.connect(tell_workers)
