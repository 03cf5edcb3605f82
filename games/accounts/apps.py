from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save


class AccountsConfig(AppConfig):
    name = "games.accounts"
    label = "players"  # Its tables and migrations are stored under this.

    def ready(self) -> None:
        from .changes import announce_saved

        for signal in post_save, post_delete:
            signal.connect(announce_saved, self.get_model("Player"))
