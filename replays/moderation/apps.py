from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "replays.moderation"
    label = "replays"  # Its tables and migrations are stored under this.

    def ready(self) -> None:
        from games.accounts.templatetags.accounts import NOTICE_TEMPLATES

        NOTICE_TEMPLATES.append("moderation/notices.html")
