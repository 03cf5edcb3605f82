from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_delete, post_save


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from .live.accounts import on_player_saved
        from .log import bulk, projections

        projections.register(bulk.INLINE_TABLES)
        post_save.connect(on_player_saved, settings.AUTH_USER_MODEL)
        post_delete.connect(on_player_saved, settings.AUTH_USER_MODEL)
